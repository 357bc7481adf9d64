"""Whether a browser's request comes from one of our own pages."""

from aiohttp import web

from ...domain.base.phrase import Reason
from .requests import site_of

FOREIGN_PAGE = Reason(
    "forbidden",
    "Only this server's own pages may use its cookies",
    "Cookie этого сервера доступны только его собственным страницам",
)


def check_origin(request: web.Request) -> None:
    """`SameSite` is not enough: to it, a sibling subdomain and another port are the same site."""
    if not _is_own(request):
        raise FOREIGN_PAGE()


def is_https(request: web.Request) -> bool:
    """The browser knows, even where a proxy does not tell us."""
    return request.secure or request.headers.get("Origin", "").startswith("https://")


def _is_own(request: web.Request) -> bool:
    # The browser's own verdict holds whatever a proxy does to `Host`, but it is not sent over plain HTTP.
    if (site := request.headers.get("Sec-Fetch-Site")) is not None:
        return site == "same-origin"
    if (origin := request.headers.get("Origin")) is None:  # A program, which has nobody else's cookies.
        return True
    own = (site_of(request), f"{request.scheme}://{request.host}", f"https://{request.host}")
    return origin.lower() in map(str.lower, own)
