"""A run: passes over batches, and what they print and write."""
