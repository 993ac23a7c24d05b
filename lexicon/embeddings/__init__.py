"""A dictionary from word vectors, for the words that links and dictionaries lack."""
