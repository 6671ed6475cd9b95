"""The trained tagger, name marker and dependency scorer."""
