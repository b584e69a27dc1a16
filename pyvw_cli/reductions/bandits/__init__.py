"""Contextual bandits: learning from the cost of only the action that was taken."""
