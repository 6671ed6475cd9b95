"""Trains a grammar from sentences with their meanings (Saparov 3.2.2)."""
