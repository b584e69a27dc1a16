"""The bottom of the stack: linear prediction, losses, and one update rule a module."""
