"""Decides what to read and takes each sentence from text to theory."""
