"""Where notices go."""

from aiohttp import web

routes = web.RouteTableDef()
