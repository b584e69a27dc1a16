"""The ways to learn. `rule.py` chooses one, and the others load only when chosen."""
