"""Offers and bots' moves, worked out in slices while the battle may move on."""

import asyncio
from collections import OrderedDict
from types import SimpleNamespace

import pytest

from support.table import ap_duel, d6_teams, plain
from turnwright.domain import bot, odds, turns
from turnwright.domain.offers import offers
from turnwright.projections.offers import offer_sheet
from turnwright.server import slices
from turnwright.server.feeds.presenter import Presenter

DEFENDERS = [f"a{n}" for n in range(4)]


@pytest.fixture
def played(monkeypatch):
    """The runs of the rules so far. They are the clock too: five fill a slice."""
    moves, make_move = [], turns.make_move
    monkeypatch.setattr(turns, "make_move", lambda play, move: (moves.append(move), make_move(play, move)))
    monkeypatch.setattr(odds, "_remembered", OrderedDict())
    monkeypatch.setattr(slices, "perf_counter", lambda: len(moves))
    monkeypatch.setattr(slices, "SLICE_SECONDS", 5)
    return moves


def presenter_of(table):
    return Presenter(SimpleNamespace(history=table.history))


def under_attack():
    table = d6_teams("b1", *DEFENDERS)
    table.play("b1", "attack", kind="sleep", targets=DEFENDERS, dice=[3])
    return table


async def test_slices_add_up_to_the_whole_sheet(played):
    table = under_attack()
    sheet = await presenter_of(table).offers("gm", "ru")
    moves = [move for id in DEFENDERS for move in offers(table.battle, id)]
    assert plain(sheet) == plain({"type": "offers", **offer_sheet(table.battle, moves, "ru")})


async def test_players_who_ask_together_cost_no_more_than_the_gm_alone(played):
    tables = under_attack(), under_attack()
    played.clear()
    await presenter_of(tables[0]).offers("gm", "en")
    alone = len(played)
    played.clear()
    odds._remembered.clear()
    presenter = presenter_of(tables[1])
    await asyncio.gather(*(presenter.offers(seat, "en") for seat in (*DEFENDERS, "gm")))
    assert len(played) == alone


@pytest.mark.parametrize("ask", [lambda p: p.offers("gm", "en"), lambda p: p.bots_move("a1")])
async def test_work_stops_when_the_battle_moves_on(played, ask):
    table = under_attack()
    played.clear()
    answer = asyncio.create_task(ask(presenter_of(table)))
    while not played:  # noqa: ASYNC110
        await asyncio.sleep(0)
    table.play("a0", "take")
    played.clear()
    assert await answer is None
    assert played == []


async def test_a_bot_chooses_as_it_would_all_at_once(played):
    table = ap_duel()
    chosen = bot.choose(table.battle, "kaya", offers(table.battle, "kaya"), table.history.head)
    assert await presenter_of(table).bots_move("kaya") == chosen
