"""Trained models at work, and training one outside an experiment."""
