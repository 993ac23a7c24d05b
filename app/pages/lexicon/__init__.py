"""The Lexicon page: what each word of the bridge becomes, and how to better it."""
