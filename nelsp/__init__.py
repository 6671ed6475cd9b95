"""nelsp reads English into logic and answers questions with proofs."""
