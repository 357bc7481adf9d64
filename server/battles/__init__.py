"""A battle on a node: its cached log, its secrets, and the way of a command into it."""
