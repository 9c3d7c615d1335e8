"""The requests that find, open, enter and leave tables and tournaments."""
