"""`turnwright join`: play, referee or watch in the terminal."""

import asyncio
import re
from argparse import Namespace
from collections.abc import Iterable, Mapping
from typing import Any

from ...domain.parsing import read_json
from ...domain.seats import GM, INVITED, SPECTATOR
from ...domain.words import Lang, Reason, Refusal, say
from ...server.protocol import Chat, Commit, Offers
from .. import Client, Connection, Link, Refused, Seat, Status, Unreachable
from . import phrases as p
from . import screen
from .grammar import Grammar
from .keyboard import typed_lines

NO_SUCH_MOVE = Reason(
    "invalid", "There is no move numbered {number} now", "Хода с номером {number} сейчас нет"
)
WHICH_FIGHTER = Reason(
    "invalid",
    "Name the fighter first, as in “{id}: {line}”",
    "Сначала укажите бойца, например «{id}: {line}»",
)


async def join(arguments: Namespace) -> int:
    link = Link.parse(arguments.link)
    async with Client(link.server, lang=arguments.lang, patience=3) as client:
        seat = client.seat(link.battle, link.token)
        rules = (await seat.view())["rules"]
        rule_set = next(one for one in await client.rule_sets() if one["name"] == rules)
        async with seat.connect(after=0, offers=True, narration=True, chat=True) as feed:
            await Terminal(seat, feed, rule_set, arguments.lang).run()
    return 0


class Terminal:
    def __init__(self, seat: Seat, feed: Connection, rule_set: Mapping[str, Any], lang: Lang) -> None:
        self._seat, self._feed, self._words, self._grammar = seat, feed, rule_set["words"], Grammar(rule_set)
        self._lang: Lang = lang
        self._sheet = Offers(0, [], [])
        self._prompt = 0
        self._shown = asyncio.Condition()

    async def run(self) -> None:
        tasks = [asyncio.create_task(self._show_updates()), asyncio.create_task(self._take_input())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    # Showing

    async def _show_updates(self) -> None:
        async for update in self._feed:
            match update:
                case Commit():
                    _print(screen.story(update.narration or (), self._lang, update.seq, voided=update.voided))
                case Offers() if update.seq == self._feed.view["seq"]:
                    self._sheet, self._prompt = update, self._feed.view["prompt"]
                    self._look()
                    async with self._shown:
                        self._shown.notify_all()
                case Chat():
                    for message in update.messages:
                        name = p.GM if message.role == GM else f"“{message.name}”"
                        self._say(p.CHAT(name=name, text=message.text))
                case Status():
                    self._say(p.BACK if update.connected else p.LOST)
                case _:
                    pass

    def _look(self) -> None:
        view = self._feed.view
        _print(
            [
                "",
                *screen.board(view, self._words, self._lang),
                *screen.menu(self._sheet, view, self._words, self._lang),
            ]
        )

    def _say(self, text: object) -> None:
        _print([screen.safe(say(text, self._lang))])

    # Typing

    async def _take_input(self) -> None:
        await self._caught_up()
        self._say(p.GREETING)
        async for line in typed_lines():
            if line.strip() in ("quit", "exit"):
                return
            try:
                if line.strip():
                    await self._obey(line.strip())
            except (Refused, Unreachable) as error:
                self._say(f"! {error}")
            except Refusal as refusal:
                self._say(f"! {say(refusal.phrase, self._lang)}")
            await self._caught_up()
        if self._feed.seat == SPECTATOR:  # With nothing to type, a spectator watches to the end.
            async with self._shown:
                await self._shown.wait_for(lambda: self._feed.view["phase"] == "ended")

    async def _caught_up(self) -> None:
        async with self._shown:
            await self._shown.wait_for(lambda: self._sheet.seq == self._feed.view["seq"])

    async def _obey(self, line: str) -> None:
        named = re.fullmatch(r"([^\s{]+):\s+(.*)", line, re.DOTALL)
        by, line = (named[1], named[2]) if named else (None, line)
        word, _, rest = line.partition(" ")
        match word:
            case "help":
                usages = self._grammar.usages(gm=self._feed.seat == GM)
                _print([say(p.HELP, self._lang), *(f"  {usage}" for usage in usages)])
            case "look":
                self._look()
            case "say":
                await self._seat.say(
                    rest, ", ".join(self._feed.view["fighters"][id]["name"] for id in self._own())[:60]
                )
            case "orders":
                await self._orders(by or self._only(self._own(), line), rest.strip())
            case "odds":
                offer = await self._seat.preview(self._command(rest, by))
                _print(screen.menu(Offers(0, [offer], []), self._feed.view, self._words, self._lang))
            case _:
                await self._send(self._command(line, by))

    def _command(self, line: str, by: str | None) -> dict[str, Any]:
        if line.startswith("{"):
            return read_json(line)
        line, _, text = (line, "", "") if line.startswith(("post ", "narrate ")) else line.partition(" -- ")
        post = {"text": text} if text else {}
        if re.fullmatch("[0-9]{1,6}", line := line.strip()):
            if not 1 <= int(line) <= len(moves := screen.numbered(self._sheet)):
                raise NO_SUCH_MOVE(number=line)
            return moves[int(line) - 1].command | post
        command = self._grammar.parse(line) | post
        return {"by": by or command.get("by") or self._actor(command["type"], line)} | command

    def _actor(self, type: str, line: str) -> str:
        view, seat = self._feed.view, self._feed.seat
        if type in self._grammar.gm_commands or seat == SPECTATOR or (seat == GM and type == "post"):
            return GM
        mine = list(view["fighters"]) if seat == GM else self._own()
        asked = [id for id in mine if id in view["awaiting"]]
        # Giving up is too grave for a guess.
        return self._only(
            mine if type in ("yield", "leave", "set_bot", "apply") or not asked else asked, line
        )

    def _only(self, fighters: list[str], line: str) -> str:
        if len(fighters) != 1:
            raise WHICH_FIGHTER(id=next(iter(fighters), "id"), line=line)
        return fighters[0]

    def _own(self) -> list[str]:
        return [
            id for id, fighter in self._feed.view["fighters"].items() if fighter["seat"] == self._feed.seat
        ]

    async def _send(self, command: dict[str, Any]) -> None:
        if command.get("type") == "reissue_link":
            self._say(p.NEW_LINK(link=(await self._seat.reissue(command.get("seat", ""))).link))
        elif command.get("type") == "apply" and self._feed.seat == INVITED:
            self._say(
                p.NEW_LINK(
                    link=(await self._seat.apply({**command.get("fighter", {}), "id": command["by"]})).link
                )
            )
        else:
            # A move answers the question that was on the screen, and no later one.
            answers = command.get("by") in self._feed.view["awaiting"] and command.get("type") not in (
                "post",
                "narrate",
            )
            await self._feed.send(command, prompt=self._prompt if answers else None)

    async def _orders(self, fighter: str, text: str) -> None:
        if text:
            orders = [] if text == "none" else [self._order(part) for part in text.split(";")]
            await self._seat.set_orders(fighter, orders)
        orders = await self._seat.orders(fighter)
        _print(screen.safe(f"{n}. {order}") for n, order in enumerate(orders, start=1))
        self._say(p.DONE)

    def _order(self, text: str) -> dict[str, Any]:
        line, _, kinds = text.partition(" if ")
        return {"command": self._grammar.parse(line), "against": kinds.replace(",", " ").split()}


def _print(lines: Iterable[str]) -> None:
    if rows := list(lines):
        print("\n".join(rows), flush=True)
