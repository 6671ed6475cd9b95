"""Learning from examples: Jones's synchronous grammars, a semantic parser and a word learner.

The models are those of Bevan Jones, *Learning Words and Syntactic Cues in Highly Ambiguous
Contexts* (thesis, 2015). Section numbers in this package refer to that thesis.
"""
