"""Documents that give their sentences, and are written again with translations in their place."""
