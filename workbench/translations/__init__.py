"""The documents on the Translate page, with their drafts and corrections."""
