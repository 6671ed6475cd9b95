"""Translations between logical forms, first-order logic and other notations."""
