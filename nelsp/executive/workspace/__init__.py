"""The in-memory state of an open knowledge base: its theory, names and induced rules."""
