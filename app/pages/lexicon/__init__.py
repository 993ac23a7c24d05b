"""The Lexicon page: what each English word becomes, and how to better it."""
