"""`turnwright archive`."""

from collections.abc import Iterator
from datetime import datetime
from urllib.parse import urlencode

from ...domain.base.phrase import Lang, Phrase, say
from ...server.protocol import Listed, Listing
from .. import Link
from . import screen
from .output import print_json, warn
from .remote import transport_to

NOTHING = Phrase("No public battles were found.", "Открытых боёв не найдено.")
MORE = Phrase("There are more: add --start {start}", "Есть ещё: добавьте --start {start}")
UNTITLED = Phrase("Untitled", "Без названия")
LOBBY = Phrase("gathering", "идёт набор")
LIVE = Phrase("turn {turn}", "ход {turn}")
ENDED = Phrase("ended", "завершён")
WON = Phrase("won by {names}", "победа: {names}")
OTHERS = Phrase(" and {count} more", " и ещё {count}")


async def archive(words: str, server: str, as_json: bool, lang: Lang, **filters: object) -> None:
    asked = {"q": words, **filters}
    query = urlencode({name: value for name, value in asked.items() if value}, errors="replace")
    async with transport_to(server, lang) as client:
        listing = await client.ask(Listing, "GET", f"/api/battles?{query}")
    if as_json:
        return print_json(listing)
    for battle in listing.battles:
        screen.show(map(screen.safe, _entry(battle, Link(client.url, battle.id, None), lang)))
    if not listing.battles:
        warn(NOTHING, lang)
    elif listing.next is not None:
        warn(MORE(start=listing.next), lang)


def _entry(battle: Listed, link: Link, lang: Lang) -> Iterator[str]:
    view, when = battle.view, datetime.fromtimestamp(battle.at / 1000).strftime("%Y-%m-%d %H:%M")
    teams: dict[str, list[str]] = {}
    for fighter in view["fighters"].values():
        teams.setdefault(fighter["team"], []).append(fighter["name"])
    state = {"lobby": LOBBY, "ended": ENDED}.get(view["phase"]) or LIVE(turn=view["turn"])
    if winners := teams.get(view["winner"] or ""):
        state = WON(names=", ".join(winners))
    yield f"{when}  {view['title'] or say(UNTITLED, lang)} ({view['rules']}, {say(state, lang)})"
    if teams:
        more = say(OTHERS(count=view["more_fighters"]), lang) if view["more_fighters"] else ""
        yield f"    {' — '.join(', '.join(names) for names in teams.values())}{more}"
    yield f"    {link}"
