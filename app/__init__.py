"""The two faces of Reorderlab: the workbench pages and the command line."""
