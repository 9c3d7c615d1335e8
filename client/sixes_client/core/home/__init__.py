"""The first page of an installed client."""
