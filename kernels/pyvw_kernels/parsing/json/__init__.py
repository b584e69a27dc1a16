"""Reads --json and --dsjson into the batch that the same examples would give as text.

Names and labels are written out as vw text, which the text parser's hashing and label readers
then work on.
"""
