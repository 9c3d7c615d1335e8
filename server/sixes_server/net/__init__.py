"""Sockets, TLS, announcing on the network, and keeping the doors open."""
