"""Everything that talks to a server: the Python client, the browser app and the `turnwright` command."""

from .client import Client, Seat
from .connection import Connection, Status
from .errors import Refused, Unreachable
from .link import Link

__all__ = ["Client", "Connection", "Link", "Refused", "Seat", "Status", "Unreachable"]
