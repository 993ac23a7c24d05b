"""Neural translation models: training and decoding."""
