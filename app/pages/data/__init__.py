"""The Data page: bringing in a corpus, and seeing what state it is in."""
