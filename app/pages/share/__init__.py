"""Share: packing and opening projects, and exporting training text."""
