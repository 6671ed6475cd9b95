"""An open knowledge base: its settings, its transactions and its sources."""
