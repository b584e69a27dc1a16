"""A model: its weights, its learner and its file."""
