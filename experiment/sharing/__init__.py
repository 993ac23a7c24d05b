"""Passing work on: a project in one file, and a run's training text for other toolkits."""
