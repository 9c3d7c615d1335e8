"""Carrying out the core's effects: connections, files, discovery, a server of one's own."""
