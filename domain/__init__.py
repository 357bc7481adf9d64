"""The battle engine and its rule sets: synchronous, with no store, clock or randomness of their own.

Only `turnwright.domain.kit` is public. The other modules are private and may change in any release.
"""
