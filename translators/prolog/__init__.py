"""Reads Prolog text as data, in the syntax of SWI-Prolog. Nothing in it is run."""
