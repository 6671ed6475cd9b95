"""Writes formulas in the notations of other programs."""
