"""All that a theory makes possible, kept up to date, so that a long reading is checked quickly."""
