"""The tables of words by which a question is matched with a sentence or a fact."""
