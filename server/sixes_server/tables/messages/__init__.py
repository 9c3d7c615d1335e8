"""What a table sends to the people at it."""
