"""Giving a battle addresses, and waiting for its notices."""

import hashlib
import json

from turnwright.server.settings import NoticePace

from .nodes import eventually
from .receiver import Browser

QUICK = {"allow_private_notices": True, "notice_pace": NoticePace(first_retry=20)}


async def jobs_in(store):
    return [(json.loads(job), due) for job, due in await store.zrange("tw:notices", 0, -1, withscores=True)]


async def settle(store):
    """Wait until nothing is left to do but reminders, and give their times."""

    async def check():
        left = await jobs_in(store)
        return all(job["type"] == "reminder" for job, _ in left) and ([due for _, due in left],)

    return (await eventually(check))[0]


async def hook(battle, url, format="json"):
    status, body = await battle.call("PUT", "/notices/webhook", "gm", json={"url": url, "format": format})
    assert status == 200, body
    return battle


async def subscribe(battle, seat, url, lang="en"):
    browser = Browser(url)
    body = {"subscription": browser.subscription}
    status, body = await battle.call("PUT", f"/notices/push?lang={lang}", seat, json=body)
    assert status == 200, body
    return browser


async def attack(battle):
    return await battle.play("ami", "attack", kind="external", targets=["beryl"])


async def asked(receiver):
    return [(one["seat"], one["for"], one["id"]) for one in (await receiver.json())["asked"]]


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()
