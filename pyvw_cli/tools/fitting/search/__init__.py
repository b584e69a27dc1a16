"""Choosing and training the weights. Predicting needs nothing from here."""
