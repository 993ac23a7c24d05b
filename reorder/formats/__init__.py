"""Files of trees: CoNLL-U, bracketed, TIGER-XML, and our own quick store."""
