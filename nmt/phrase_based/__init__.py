"""Phrase-based statistical translation (Koehn et al. 2003), on arrays and without torch."""
