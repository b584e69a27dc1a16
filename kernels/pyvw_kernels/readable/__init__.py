"""A model and its features as text for people."""
