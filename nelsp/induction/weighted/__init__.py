"""Weighted rules, for knowledge bases in which a fact has too many proofs to sample them."""
