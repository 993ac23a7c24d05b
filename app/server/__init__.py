"""The local web server behind the workbench."""
