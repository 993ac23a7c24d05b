"""The Translate page."""

NEW = "New translation …"
"""In the address, in the place of a translation's name."""
