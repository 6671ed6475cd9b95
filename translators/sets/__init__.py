"""The set translation of a logical form, in which every variable stands for a set."""
