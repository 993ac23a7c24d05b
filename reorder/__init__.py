"""Parse trees, and the rules that reorder them."""
