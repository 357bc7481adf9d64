"""Faults injected into real processes, and the checker of what clients were told. See docs/hosting/durability.md."""
