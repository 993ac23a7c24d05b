"""The rule studio. Python sends a view, and the scripts in `web/` draw it."""
