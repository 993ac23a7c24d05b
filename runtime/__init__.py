"""The cache, locks, processes, GPUs and clusters. It knows nothing of language."""
