"""The battle engine and its rule sets: synchronous, with no store, clock or randomness of their own."""
