"""The aiohttp server, its wire protocol and its Redis log.

This package is private and may change in any release.
"""
