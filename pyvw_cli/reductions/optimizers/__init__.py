"""The bottom of the stack: one update rule a module."""
