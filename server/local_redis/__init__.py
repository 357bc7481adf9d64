"""Finding, installing and supervising a Redis on this machine."""
