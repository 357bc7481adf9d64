"""What is put right in a request before it is routed: above all, whom it is from."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

from aiohttp import web
from aiohttp.http import RawRequestMessage

Address = IPv4Address | IPv6Address

_MOST_HOPS = 16


class RequestFactory:
    """After it, `request.remote` is the caller whom limits count."""

    def __init__(
        self, make: Callable[..., web.BaseRequest], proxies: Sequence[IPv4Network | IPv6Network]
    ) -> None:
        self._make, self._proxies = make, proxies

    def __call__(self, message: RawRequestMessage, *rest: Any) -> web.BaseRequest:
        if not message.headers.get("Expect", "").isascii():
            message = _with_plain_expectation(message)
        if message.url.absolute:  # Its host is of no use, and aiohttp fails on one that is not valid IDNA.
            message = message._replace(url=message.url.relative())
        request = self._make(message, *rest)
        remote = request.remote or ""
        if not (self._proxies or ":" in remote) or not (peer := _address(remote)):
            return request
        if not self._trusts(peer):
            return request.clone(remote=_subscriber(peer))
        # A request that could not be parsed has a plain dict for its headers.
        hops = request.headers.getall("X-Forwarded-For") if "X-Forwarded-For" in request.headers else ()
        caller = self._behind(peer, ",".join(hops))
        # The first proxy is the one that the caller spoke to. A lie here spoils only the liar's own links.
        secure = request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip().lower() == "https"
        return request.clone(remote=_subscriber(caller), scheme="https" if secure else "http")

    def _behind(self, caller: Address, hops: str) -> Address:
        """Each proxy adds whom it heard from. Left of the first stranger, the caller may have written anything."""
        for hop in reversed(hops.rsplit(",", _MOST_HOPS)):
            if not (address := _address(hop.strip()[:64])):
                break
            caller = address
            if not self._trusts(caller):
                break
        return caller

    def _trusts(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)


def _with_plain_expectation(message: RawRequestMessage) -> RawRequestMessage:
    """aiohttp quotes an unknown expectation in its 417, and fails if that is not UTF-8."""
    headers = message.headers.copy()
    headers["Expect"] = ascii(headers["Expect"])
    return message._replace(headers=type(message.headers)(headers))


@lru_cache(4096)
def _address(text: str) -> Address | None:
    """Some proxies write a port after it."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(4096)
def _subscriber(address: Address) -> str:
    """In IPv6 one subscriber has a whole /64 to choose from."""
    return str(address if address.version == 4 else IPv6Network((int(address), 64), strict=False))
