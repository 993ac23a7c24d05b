"""How close rules bring sentences to the word order of their translations."""
