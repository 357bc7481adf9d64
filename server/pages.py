"""The browser app: one page for every address, and its files."""

import hashlib
from pathlib import Path

from aiohttp import web

from ..domain.limits import ID_PATTERN

_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # Always ask, so that modules of two releases never mix.
}


class Asset:
    def __init__(self, path: Path) -> None:
        self._body, self._type = path.read_bytes(), _TYPES[path.suffix]
        self._tag = f'"{hashlib.sha256(self._body).hexdigest()[:20]}"'

    async def serve(self, request: web.Request) -> web.Response:
        headers = _HEADERS | {"ETag": self._tag}
        if self._tag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        response = web.Response(body=self._body, content_type=self._type, charset="utf-8", headers=headers)
        response.enable_compression()
        return response


def page_routes(folder: Path) -> list[web.RouteDef]:
    page = Asset(folder / "index.html").serve
    files = [path for path in folder.rglob("*") if path.suffix in _TYPES and path.name != "index.html"]
    return [
        *(web.get(address, page) for address in ("/", "/new", "/archive", f"/b/{{id:{ID_PATTERN}}}")),
        *(web.get(f"/app/{path.relative_to(folder).as_posix()}", Asset(path).serve) for path in files),
    ]
