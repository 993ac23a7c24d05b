"""What Reorderlab keeps on the disk, and clearing out what nothing needs."""
