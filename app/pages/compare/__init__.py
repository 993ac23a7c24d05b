"""The Compare page: one module for each tab."""
