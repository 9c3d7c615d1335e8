"""Forms and pages that several places share."""
