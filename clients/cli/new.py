"""`turnwright new`, `import` and `fork`: each makes a battle and prints its links."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from pathlib import Path

from ...domain.base.phrase import Lang, Phrase, say
from ...server.protocol import Created
from .. import Client, Link, Refused, Unreachable
from . import phrases as p
from .files import naming_file, read_setup_file, read_text
from .output import print_json, tell, warn
from .remote import client_of

GIVE_KEY = Phrase(
    "{why}. Put the key in --create-key or TURNWRIGHT_CREATE_KEY.",
    "{why}. Укажите ключ в --create-key или TURNWRIGHT_CREATE_KEY.",
)
SPECTATORS = Phrase("Spectators", "Зрители")
INVITATION = Phrase("Invitation", "Приглашение")
KEEP_LINKS = Phrase(
    "Give each link to its owner alone. They cannot be shown again, though the GM can reissue them.",
    "Передайте каждую ссылку только её владельцу. Повторно их не показать, но ведущий может выдать новые.",
)


async def new(file: Path, server: str, create_key: str | None, as_json: bool, lang: Lang) -> None:
    setup = read_setup_file(file, lang)
    async with _creating(server, create_key, lang) as client:
        await _print_links(client, await client.create(setup), as_json, lang)


async def import_(file: Path, server: str, create_key: str | None, as_json: bool, lang: Lang) -> None:
    with naming_file(file):
        export = read_text(file).encode()
    async with _creating(server, create_key, lang) as client:
        await _print_links(client, await client.import_(export), as_json, lang)


async def fork(link: str, at: int | None, create_key: str | None, as_json: bool, lang: Lang) -> None:
    origin = Link.parse(link)
    async with _creating(origin.server, create_key, lang) as client:
        created = await client.seat(origin.battle, origin.token).fork(at=origin.at if at is None else at)
        await _print_links(client, created, as_json, lang)


@asynccontextmanager
async def _creating(server: str, create_key: str | None, lang: Lang) -> AsyncGenerator[Client]:
    """If the server wants a key, the refusal says where to put it."""
    try:
        async with client_of(server, lang, create_key) as client:
            yield client
    except Refused as refusal:
        if refusal.code != "bad_create_key":
            raise
        raise Refused(refusal.code, say(GIVE_KEY(why=refusal.message), lang)) from None


async def _print_links(client: Client, created: Created, as_json: bool, lang: Lang) -> None:
    for warning in created.warnings:
        warn(f"! {warning}", lang)
    if as_json:
        return print_json(created)
    names = await _names(client, created)
    holders: dict[str, list[str]] = {}
    for id, token in created.tokens.fighters.items():
        holders.setdefault(token, []).append(names.get(id, id))
    rows = [
        (say(p.GM, lang), created.tokens.gm),
        *((", ".join(held), token) for token, held in holders.items()),
    ]
    rows += [(say(INVITATION, lang), created.tokens.invite), (say(SPECTATORS, lang), None)]
    width = max(len(holder) for holder, _ in rows)
    for holder, token in rows:
        tell(f"{holder:<{width}}  {Link(client.url, created.id, token)}", lang)
    warn(KEEP_LINKS, lang)


async def _names(client: Client, created: Created) -> dict[str, str]:
    """The links cannot be shown again, so a failure here must not lose them: ids will do."""
    try:
        view = await client.seat(created.id, created.tokens.gm).view()
    except (Refused, Unreachable):
        return {}
    return {id: fighter["name"] for id, fighter in view["fighters"].items()}
