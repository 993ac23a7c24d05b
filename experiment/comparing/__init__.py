"""Reading files and finished runs into a comparison."""
