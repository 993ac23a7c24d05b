"""The user's folder of plain files, and what is kept in it."""
