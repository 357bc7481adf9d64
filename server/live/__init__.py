"""A running node: the battles that it has in memory, and what it does for them unasked."""
