"""Answers questions, and checks, browses and exports what is stored."""
