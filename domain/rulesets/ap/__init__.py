"""Action points: a grid, a pool of AP, dodges, blocks and criticals.

Start at `rule_set.py`, which lists its parts, or at `moves.py`.
"""
