"""`pyvw compare`: a few standard models, scored on the same rows."""
