"""The SSH gateway: the same client, run by the server for each remote user."""
