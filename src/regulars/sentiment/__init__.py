"""The sentiment of a review, from its text alone."""
