"""A Redis URL: which kind of deployment it names, and how to connect to any of its servers."""

import re
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from ...domain.base.value import Value

Address = str
"""A server's `host:port`."""

_SEVERAL = re.compile(
    r"(?P<scheme>rediss?)\+(?P<kind>sentinel|cluster)://"
    r"(?P<login>.*@)?(?P<hosts>[^/?]*)/?(?P<path>[^?]*)\??(?P<query>.*)"
)
_HOST = re.compile(r"(\[[0-9a-fA-F:.]+\]|[\w.-]+)(:[0-9]{1,5})?")
_USUAL_PORT = {"sentinel": 26379, "cluster": 6379}


def address_of(host: str, port: int) -> Address:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class Connector(Value):
    """A URL with a gap for the address."""

    before: str
    after: str = ""

    def connection(self, address: Address) -> Any:
        """A connection that neither retries, which could run a script twice, nor keeps a time of its own."""
        url = self.before + address + self.after
        try:
            _ = urlsplit(url).port
        except ValueError:  # Its message would quote a piece of the password.
            raise ValueError("check the host and port, and percent-encode / ? # [ ] in a password") from None
        if not url.startswith("unix:") and not re.fullmatch(r"/?[0-9]*", urlsplit(url).path):
            raise ValueError("a database is a number, as in redis://host:6379/0")  # redis-py would take 0.
        pool: Any = ConnectionPool.from_url(url)  # pyright: ignore[reportUnknownMemberType]
        ours = {
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
            "socket_timeout": None,
            "decode_responses": False,
        }
        return pool.connection_class(**pool.connection_kwargs | ours)


class Location(Value):
    kind: Literal["single", "sentinel", "cluster"]
    servers: Connector
    seeds: tuple[Address, ...] = ("",)
    """The sentinels, or some servers of the cluster."""
    sentinels: Connector = Connector("")
    service: str = ""

    @classmethod
    def read(cls, url: str) -> Self:
        """Raises ValueError, which never quotes the URL: it may hold a password."""
        if not (match := _SEVERAL.fullmatch(url)):
            return cls("single", Connector(url))
        scheme, kind, login = f"{match['scheme']}://", match["kind"], match["login"] or ""
        seeds = tuple(_seed(host, _USUAL_PORT[kind]) for host in match["hosts"].split(","))
        if kind == "cluster":
            if match["path"] not in ("", "0"):
                raise ValueError("a cluster has no databases but 0")
            return cls("cluster", Connector(scheme + login, f"?{match['query']}"), seeds)
        service, _, database = match["path"].partition("/")
        if not service:
            raise ValueError("name the service, as in redis+sentinel://host:26379/SERVICE")
        options = dict(parse_qsl(match["query"]))
        user, password = (quote(options.pop(f"sentinel_{part}", ""), "") for part in ("username", "password"))
        query = f"?{urlencode(options)}"
        sentinels = Connector(scheme + (f"{user}:{password}@" if password else ""), query)
        return cls(
            "sentinel", Connector(scheme + login, f"/{database}{query}"), seeds, sentinels, unquote(service)
        )


def _seed(host: str, usual_port: int) -> Address:
    if not (match := _HOST.fullmatch(host)):
        raise ValueError("list the servers as host:port, with commas between them")
    return host if match[2] else f"{host}:{usual_port}"
