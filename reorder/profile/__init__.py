"""A word-order profile: what a corpus shows of each trait, and the rules that follow from it."""
