"""Numbers and names, which must reach a translation whatever the model makes of them."""
