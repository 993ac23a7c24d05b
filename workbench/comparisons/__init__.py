"""The work behind the Compare page: runs, uploads, blind judgments and what changed."""
