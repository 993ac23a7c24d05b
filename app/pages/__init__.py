"""The pages of the workbench. Each has a `render` function."""
