"""A grammar for Datalog queries in any domain. It learns all its words from examples."""
