"""Compiles the Horn part of a theory for SWI-Prolog, and turns its derivations into proofs."""
