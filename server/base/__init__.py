"""What the whole server stands on: its clock, log, metrics and refusals, and how it shares out its time."""
