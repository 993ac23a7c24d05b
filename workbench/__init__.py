"""The work behind the pages, which a run does not need."""
