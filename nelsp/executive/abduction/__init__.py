"""Likely answers: those that follow from a stored sentence, given a few hypotheses."""
