"""From tokens to trees, with spaCy or benepar."""
