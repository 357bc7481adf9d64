"""The reference pages, held against the types that they describe."""

import re
import tomllib
from pathlib import Path

import pytest

from support.table import plain
from turnwright.domain.engine.codec import command_types
from turnwright.domain.rulesets.registry import rule_set

DOCS = Path(__file__).parents[2] / "docs/playing"


def chapter(rules):
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    return page.partition(f"\n## `{rules}`")[2].partition("\n## ")[0]


@pytest.mark.parametrize("rules", ["ap", "d6"])
def test_every_house_setting_is_listed_with_its_default(rules):
    rows = re.findall(r"^\| `(\w+)` \| `?(.+?)`? \|", chapter(rules).partition("### House settings")[2], re.M)
    assert tomllib.loads("\n".join(map(" = ".join, rows))) == plain(rule_set(rules).house())


@pytest.mark.parametrize("rules", ["ap", "d6"])
def test_every_command_is_named(rules):
    text = chapter(rules) + (DOCS / "table.md").read_text(encoding="utf-8")
    assert [name for name in command_types(rule_set(rules)) if f"`{name}`" not in text] == ["create"]
