"""Examining, changing and exporting a corpus."""
