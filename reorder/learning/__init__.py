"""Proposing rules: from aligned text, or from a move that the user shows."""
