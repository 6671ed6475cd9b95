"""Scores answers and parses against gold data."""
