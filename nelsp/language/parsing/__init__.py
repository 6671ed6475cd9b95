"""The grammar, and the search for the best logical forms of a sentence."""
