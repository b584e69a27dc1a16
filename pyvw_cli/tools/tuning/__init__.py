"""`pyvw tune`: `space` says what may vary, `trials` scores one setting, `search` picks the next."""
