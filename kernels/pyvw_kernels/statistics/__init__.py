"""Counts of features over a corpus, and what is made of them."""
