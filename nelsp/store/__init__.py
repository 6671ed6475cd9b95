"""The knowledge base file."""
