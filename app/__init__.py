"""Reorderlab's user interfaces: the workbench's pages and the command line."""
