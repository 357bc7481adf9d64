"""The benchmark behind `make bench`. It measures, and passes or fails nothing."""
