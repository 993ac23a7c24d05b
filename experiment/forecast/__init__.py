"""What can be known of a run before it starts: its problems and its time."""
