"""Text to sentences and tokens, and what each token can be: a word, a name or a number."""
