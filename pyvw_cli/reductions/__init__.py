"""The layers of a model: reductions over an optimizer. `stack.py` builds them from the options."""
