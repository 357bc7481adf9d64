"""Reading a pasted sheet."""

from aiohttp import web

routes = web.RouteTableDef()
