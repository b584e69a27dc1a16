"""Layers of the stack. Each turns its problem into calls of its base, through `stack`."""
