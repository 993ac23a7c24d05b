"""The subcommands of `reorderlab`. Each imports what is slow only once it runs."""
