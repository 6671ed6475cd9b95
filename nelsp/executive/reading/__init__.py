"""Takes sentences and statements of logic into the theory."""
