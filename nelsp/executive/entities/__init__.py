"""Entity resolution: which thing each name refers to."""
