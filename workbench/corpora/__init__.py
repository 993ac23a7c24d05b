"""Examining, changing, saving and exporting a corpus."""
