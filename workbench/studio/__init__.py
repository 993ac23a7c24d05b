"""The work behind the rule studio: stored rule sets, sentences to try them on, and edits."""
