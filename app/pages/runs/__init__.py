"""Launching runs and watching them."""
