"""The rule language as text: reading, loading and checking rule files."""
