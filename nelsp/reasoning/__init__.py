"""The theory, its provers, proofs and their checker."""
