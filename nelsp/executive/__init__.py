"""Joins language, reasoning and storage into what a knowledge base does."""
