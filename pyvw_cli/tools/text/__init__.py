"""`pyvw text`: from a corpus to vw lines."""
