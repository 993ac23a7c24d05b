"""Hierarchical phrases (Chiang 2007): the phrase-based engine with gaps in place of jumps."""
