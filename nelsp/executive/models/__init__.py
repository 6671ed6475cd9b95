"""Loads, trains and runs parsing models, outside any knowledge base."""
