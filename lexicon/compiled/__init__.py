"""The loops that Numba compiles. Import them inside functions, so that pages never load it."""
