"""Workspaces, experiment settings, cached stages, systems and jobs."""
