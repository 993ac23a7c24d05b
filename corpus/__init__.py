"""Reading, writing, tokenising and cleaning text, and the types that all packages share."""
