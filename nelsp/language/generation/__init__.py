"""From logic back to English, through the same grammar that reads it."""
