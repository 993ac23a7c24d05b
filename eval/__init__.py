"""Scores for translations and for word order."""
