"""Drafts for a person to correct: what to distrust in them, and spreadsheets to correct them in."""
