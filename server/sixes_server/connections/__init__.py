"""Connections without their sockets: limits, output, and closing."""
