"""Imports and forks."""

from aiohttp import web

routes = web.RouteTableDef()
