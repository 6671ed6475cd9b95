"""Composes meanings from dependency trees, for the prose that the grammar's rules do not cover."""
