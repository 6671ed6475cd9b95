"""Resolves pronouns and definite descriptions across the sentences of a text."""
