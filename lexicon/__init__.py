"""Word alignment, dictionaries and word-by-word translation."""
