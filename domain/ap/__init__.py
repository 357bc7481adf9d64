"""Action points: a grid, a pool of AP, dodges, blocks and criticals."""
