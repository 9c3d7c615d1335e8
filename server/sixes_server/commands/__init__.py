"""The commands of `sixes-server`, one to a file: its flags, and what it prints."""
