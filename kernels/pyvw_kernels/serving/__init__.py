"""Answers one request at a time, for the daemon and the Python API."""
