"""Connections without their sockets: limits, heartbeats, output, and closing."""
