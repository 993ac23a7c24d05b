"""The cached stages from sentences to models."""
