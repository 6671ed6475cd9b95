"""Learns rules and word meanings from what a knowledge base holds."""
