"""Contextual bandits. `exploration.py` states what their layers have in common."""
