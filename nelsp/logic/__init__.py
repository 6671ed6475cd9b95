"""Logical forms, first-order formulas, their text syntax and scope trees."""
