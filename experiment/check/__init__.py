"""The quick check of whether rules help translation."""
