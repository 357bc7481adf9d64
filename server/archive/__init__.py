"""The index of public battles."""
