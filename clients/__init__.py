"""Everything that talks to a server: the Python client and the `turnwright` command."""
