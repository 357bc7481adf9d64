import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.chain import Chain
from support.forgery import rechained
from support.nodes import D6
from turnwright.domain.base.phrase import Refusal
from turnwright.domain.engine.adoption import Adopt
from turnwright.domain.log.verify import audit, verify


def adopt(chain, kind="fork", **fields):
    chain.key += b" anew"
    return chain.commit(Adopt(kind, "elder", by="gm", **fields), "gm")


@pytest.fixture
def twice_adopted():
    chain = Chain(D6)
    chain.play("ami", "attack", kind="direct", targets=["beryl"])
    adopt(chain, "import")
    chain.play("beryl", "save")
    adopt(chain)
    chain.play("beryl", "shield")
    return chain


def test_a_log_adopted_twice_verifies_and_says_where_its_key_changed(twice_adopted):
    adoptions = audit(twice_adopted.export()).adoptions
    assert [(seq, command["kind"]) for seq, command in adoptions] == [(3, "import"), (5, "fork")]


def test_the_manuals_verifier_follows_a_change_of_key(twice_adopted, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/playing/dice.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (export := tmp_path / "log.jsonl").write_text("".join(twice_adopted.export()), encoding="utf-8")
    run = subprocess.run([sys.executable, "-c", script, export], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == twice_adopted.history.head


@pytest.mark.parametrize(
    "forge",
    [
        lambda record: record.pop("commitment"),
        lambda record: record["events"][0].update(hash="0" * 64),
        lambda record: record["events"].append({"type": "hp_set", "fighter": "ami", "hp": 1, "was": 10}),
        lambda record: record.update(seat="ami"),
        lambda record: record["command"].update(battle="../x"),
        lambda record: record["command"].update(hide=[99]),
    ],
)
def test_a_forged_adoption_is_found(twice_adopted, forge):
    records = twice_adopted.records()
    forge(records[2])
    with pytest.raises(Refusal, match="Commit 3 is bad"):
        verify(map(json.dumps, rechained(records)))


def test_a_log_cannot_begin_with_an_adoption(twice_adopted):
    first, _, adoption, *_ = twice_adopted.records()
    first |= {"seals": {place: one for place, one in first["seals"].items() if place.startswith("/events")}}
    with pytest.raises(Refusal, match="does not create a battle"):
        verify(map(json.dumps, rechained([first | {"command": adoption["command"]}])))


def test_table_dice_get_no_commitment():
    chain = Chain(D6 | {"table_dice": True})
    chain.play("ami", "shield")
    assert adopt(chain).commitment is None
    chain.play("gm", "enter_dice", faces=[3])
    assert verify(chain.export()).battle.awaiting == ("beryl",)


def test_undo_reaches_earlier_moves_but_neither_the_adoption_nor_the_origins_table():
    chain = Chain(D6 | {"visibility": "public"})
    chain.play("ami", "end_turn")
    chain.play("gm", "set_visibility", visibility="private")
    adopt(chain, private=True)
    chain.play("gm", "undo")
    assert chain.history.voided == {2}
    assert (chain.view["visibility"], chain.view["origin"]["seq"]) == ("private", 3)
    with pytest.raises(Refusal, match="nothing to undo"):
        chain.play("gm", "undo")


def test_an_adoption_gives_the_full_time_again():
    chain = Chain(D6 | {"deadlines": {"attacker": "1m"}})
    chain.now += 600_000
    adopt(chain)
    assert chain.view["deadline"]["due"] == chain.now + 60_000
