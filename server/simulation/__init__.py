"""Simulated battles, in worker processes."""
