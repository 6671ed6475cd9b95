"""The answers, proofs and reports that users get, and their display."""
