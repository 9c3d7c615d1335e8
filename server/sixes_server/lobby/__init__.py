"""Every table of one server: who is at which, and when each is next due."""
