"""`turnwright simulate`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ...domain.base.phrase import Lang, Phrase, Reason, say
from ...domain.log.simulation import Report, opening
from ...server.simulation import simulator
from . import screen
from .files import naming_file, read_setup_file
from .output import print_json, progress_bar

OUT_OF_RANGE = Reason(
    "invalid", "--{flag} must be from {least} to {most}", "--{flag}: нужно число от {least} до {most}"
)
PLAYED = Phrase("Battles: {battles}; seed: {seed}.", "Боёв: {battles}; зерно: {seed}.")
TEAM = Phrase(
    "{name}  {rate:>6}  (95%: {low} to {high})  wins: {wins}",
    "{name}  {rate:>6}  (95%: от {low} до {high})  побед: {wins}",
)
DRAWS = Phrase("With no winner: {count}.", "Без победителя: {count}.")
UNFINISHED = Phrase("Dragged on, and were given up: {count}.", "Затянулись и не доиграны: {count}.")
TURNS = Phrase(
    "Turns in a battle: mean {mean}, median {median}; 80% take from {p10} to {p90}.",
    "Ходов в бою: в среднем {mean}, медиана {median}; в 80% боёв — от {p10} до {p90}.",
)


async def simulate(file: Path, battles: int, seed: int, jobs: int | None, as_json: bool, lang: Lang) -> None:
    _check_range("battles", battles, 1, 1_000_000)
    _check_range("jobs", jobs, 1, 256)
    _check_range("seed", seed, -(2**53), 2**53)
    setup = read_setup_file(file, lang)
    with naming_file(file):
        opening(setup)  # A bad setup is refused before any bar is drawn.
    with progress_bar("", battles, lang) as bar:
        report = await simulator.simulate(setup, battles, seed, jobs=jobs or _cores(), on_battle=bar.update)
    if as_json:
        print_json(report)
    else:
        screen.show([screen.safe(say(line, lang)) for line in _summary(report)])


def _check_range(flag: str, given: int | None, least: int, most: int) -> None:
    if given is not None and not least <= given <= most:
        raise OUT_OF_RANGE(flag=flag, least=least, most=most)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _summary(report: Report) -> Iterator[Phrase]:
    yield PLAYED(battles=report.battles, seed=report.seed)
    width = max(len(team.name) for team in report.teams)
    for team in report.teams:
        rate, low, high = (f"{share:.1%}" for share in (team.rate, team.low, team.high))
        yield TEAM(name=team.name.ljust(width), rate=rate, low=low, high=high, wins=team.wins)
    if report.draws:
        yield DRAWS(count=report.draws)
    if report.unfinished:
        yield UNFINISHED(count=report.unfinished)
    if report.unfinished < report.battles:
        turns = report.turns
        yield TURNS(mean=f"{turns.mean:.1f}", median=f"{turns.median:g}", p10=turns.p10, p90=turns.p90)
