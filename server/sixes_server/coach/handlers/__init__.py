"""The requests for a review and for practice."""
