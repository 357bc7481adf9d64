"""Websockets: what they say, and what they are sent."""
