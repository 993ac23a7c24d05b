"""A small model-written English-Japanese corpus with word links, for demonstration."""
