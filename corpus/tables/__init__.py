"""Spreadsheets, delimited text and TMX, all read as one kind of table."""
