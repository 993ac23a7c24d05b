"""A comparison as tables, figures and marked sentences, for the page and the command alike."""
