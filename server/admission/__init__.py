"""Who is let in, and how much of the node they may use."""
