"""The phrase-based engine, adapted to rare words and to text of another domain than the pairs."""
