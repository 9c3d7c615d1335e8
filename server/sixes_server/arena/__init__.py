"""Comparing bots, over many simulated games."""
