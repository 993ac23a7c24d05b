"""Applying rules to trees."""
