"""Uploaded outputs, blind judgments, and what differs between two runs."""
