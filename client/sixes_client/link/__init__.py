"""Connecting, reconnecting, tokens, discovery, and starting a local server."""
