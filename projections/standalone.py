"""An excerpt as one HTML file: a plain log, which its script turns into a replay."""

import base64
import hashlib
from functools import cache
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from ..domain.words import Phrase
from . import excerpt as x
from .excerpt import Entry, Excerpt, Said
from .standings import Card, standings
from .view import view

_WORDS = {
    "board": Phrase("The board", "Поле боя"),
    "story": Phrase("The story", "Ход боя"),
    "replay": Phrase("Replay", "Повтор"),
    "start": Phrase("To the start", "В начало"),
    "back": Phrase("Step back", "Шаг назад"),
    "play": Phrase("Play", "Пуск"),
    "pause": Phrase("Pause", "Пауза"),
    "forward": Phrase("Step forward", "Шаг вперёд"),
    "end": Phrase("To the end", "В конец"),
    "commit": Phrase("Commit", "Запись"),
    "keys": Phrase(
        "Keys: ← and → step, Home and End jump, Space plays.",
        "Клавиши: ← и → — шаг, Home и End — в начало и в конец, пробел — пуск.",
    ),
}


def standalone(told: Excerpt) -> str:
    style, script = _asset("css"), _asset("js")
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    return Template(_asset("html")).substitute(
        {key: escape(told.say(phrase)) for key, phrase in _WORDS.items()},
        lang=told.lang,
        policy=policy,
        style=style,
        script=script,
        title=escape(told.title),
        entries="\n".join(_entry(told, entry) for entry in told.entries),
        status=_status(told),
        film=_film(told),
    )


@cache
def _asset(suffix: str) -> str:
    return files(__name__.rpartition(".")[0]).joinpath(f"standalone.{suffix}").read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _entry(told: Excerpt, entry: Entry) -> str:
    mark = f'<p class="mark">{told.say(x.UNDONE)}</p>' if entry.undone else ""
    lines = "".join(_line(told, line) for line in entry.lines)
    return f'<li data-seq="{entry.seq}" class="{"undone" if entry.undone else "stands"}">{mark}{lines}</li>'


def _line(told: Excerpt, line: Said) -> str:
    text = escape(line.text)
    match line.kind:
        case "post" | "reason":
            by = f"{told.say(x.POST_BY)} <bdi>{escape(line.author or '')}</bdi>"
            caption = told.say(x.GM_WORDS[line.kind]) if line.by_gm else by
            return (
                f'<figure class="{"by-gm" if line.by_gm else "by-player"}">'
                f"<figcaption>{caption}</figcaption><blockquote>{text}</blockquote></figure>"
            )
        case "turn" | "end":
            return f"<h2>{text}</h2>"
        case "roll":
            dice = "".join(f'<b class="die">{face}</b> ' for face in line.faces)
            return f'<p class="roll">{dice}{text}</p>'
        case "gm":
            return f'<p class="gm"><b>{told.say(x.GM)}:</b> {text}</p>'
        case _:
            return f'<p class="{line.kind}">{text}</p>'


def _status(told: Excerpt) -> str:
    rows = (
        "".join(f"<td>{escape(cell)}</td>" if number else f"<th>{escape(cell)}</th>" for cell in row)
        for number, row in enumerate(told.table)
    )
    return "\n".join(
        [
            f"<h2>{told.say(x.STATUS(seq=told.last))}</h2>",
            f'<div class="wide" tabindex="0"><table>{"".join(f"<tr>{row}</tr>" for row in rows)}</table></div>',
            *(f"<p>{escape(note)}</p>" for note in told.notes),
            f'<p class="note">{told.say(x.HASH(seq=told.last))} <code>{told.hash}</code></p>',
            f'<p><a href="{escape(told.link)}">{told.say(x.OPEN)}</a></p>' if told.link else "",
        ]
    )


def _film(told: Excerpt) -> str:
    """The board after each commit. Few fighters change at a time, so each look of one is stored once."""
    cards: dict[Card, int] = {}
    frames: list[object] = []
    for entry in told.entries:
        now = standings(entry.after, told.lang)
        shown = [cards.setdefault(card, len(cards)) for card in now.cards]
        frames.append({"cards": shown, "fields": now.fields, "state": x.one_line(now.state)})
    film = {
        "arena": view(told.entries[-1].after).get("arena"),
        "cards": [_tidied(card) for card in cards],
        "frames": frames,
    }
    # With no "<", no name can end the element that holds this.
    return msgspec.json.encode(film).decode().replace("<", "\\u003c")


def _tidied(card: Card) -> Card:
    tidy = x.one_line
    return card.but(name=tidy(card.name), team=tidy(card.team), tags=tuple(map(tidy, card.tags)))
