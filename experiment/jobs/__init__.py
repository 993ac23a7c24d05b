"""Long work as detached processes, which pages start and watch."""
