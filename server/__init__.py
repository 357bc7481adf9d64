"""The aiohttp server, its wire protocol and its Redis log."""
