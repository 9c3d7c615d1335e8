"""Sockets, TLS, announcing on the network, and keeping the gateways open."""
