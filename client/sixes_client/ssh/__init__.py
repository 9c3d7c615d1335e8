"""The SSH door: the same client, run by the server for each visitor."""
