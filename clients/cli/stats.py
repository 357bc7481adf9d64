"""`turnwright stats`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...domain.base.phrase import Lang, Phrase, say
from ...projections.statistics import Record, Statistics, statistics
from .. import Link
from . import screen
from .files import read_export
from .output import print_json, tell
from .remote import transport_to

BAR = 20
WIDEST_LUCK = 3
"""Standard deviations at which a bar of luck is full."""

NOBODY = Phrase("This battle has no fighters yet.", "В этом бою пока нет бойцов.")
DEALT = Phrase("Damage dealt", "Нанесённый урон")
TAKEN = Phrase("Damage taken", "Полученный урон")
LUCK = Phrase("Luck, in standard deviations", "Везение, в стандартных отклонениях")
ROLLED = Phrase(
    "dice: {dice}, total {total}, expected {expected}", "кубиков: {dice}, сумма {total}, ожидалось {expected}"
)


async def stats(source: str, as_json: bool, lang: Lang) -> None:
    if "://" in source:
        link = Link.parse(source)
        async with transport_to(link.server, lang) as client:
            figures = await client.ask(Statistics, "GET", f"/api/battles/{link.battle}/stats", link.token)
    else:
        figures = statistics(read_export(Path(source)), lang)
    if as_json:
        print_json(figures)
    elif figures.fighters:
        screen.show(_charts(list(figures.fighters.values()), lang))
    else:
        tell(NOBODY, lang)


def _charts(records: Sequence[Record], lang: Lang) -> Iterator[str]:
    names = [screen.safe(record.name) for record in records]
    charts = {
        say(DEALT, lang): _bars([record.dealt for record in records]),
        say(TAKEN, lang): _bars([record.taken for record in records]),
    }
    for counts in zip(*(record.counts for record in records), strict=True):
        charts[screen.safe(counts[0].label)] = _bars([count.value for count in counts])
    charts[say(LUCK, lang)] = [_luck(record, lang) for record in records]
    width = max(map(len, names))
    for title, rows in charts.items():
        yield title
        yield from (f"  {name:<{width}}  {row}".rstrip() for name, row in zip(names, rows, strict=True))


def _bars(values: Sequence[int]) -> list[str]:
    """Rounded up, so that only nothing looks like nothing."""
    most = max(*values, 1)
    return [f"{value:>5} {'█' * -(-value * BAR // most)}" for value in values]


def _luck(record: Record, lang: Lang) -> str:
    luck, half = record.luck, BAR // 2
    bar = "█" * round(min(abs(luck.score) / WIDEST_LUCK, 1) * half)
    left, right = (bar, "") if luck.score < 0 else ("", bar)
    rolled = say(ROLLED(dice=luck.dice, total=luck.total, expected=luck.expected), lang)
    return f"{luck.score:+.2f} {left:>{half}}│{right:<{half}} {rolled}"
