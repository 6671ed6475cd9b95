"""A theory's statements, indexed for the provers and loaded from the file on demand."""
