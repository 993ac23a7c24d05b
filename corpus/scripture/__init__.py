"""Scripture in USFM or with a verse on each line, and pairing it by verse."""
