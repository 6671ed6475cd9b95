"""Samples theories that explain what was read (Saparov 4.1). docs/induction.md gives the model."""
