"""The neural engine: an attentional LSTM or a small Transformer, trained from nothing."""
