"""Choosing among the translations of a neural and a phrase-based model."""
