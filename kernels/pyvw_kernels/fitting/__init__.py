"""The features of `pyvw fit`'s models, and their scores."""
