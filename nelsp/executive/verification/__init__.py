"""Judges the sentences of a text against what has been read."""
