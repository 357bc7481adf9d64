"""The manual, held against the types that it describes and the places that it links to."""

import re
import tomllib
from pathlib import Path

import pytest

from support.table import plain
from turnwright.domain.engine.codec import command_types
from turnwright.domain.rulesets.registry import rule_set

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs/playing"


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


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_resolves():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!\w+:)(.+?)\)", prose(page))]
    assert links
    assert [f"{page.name}: {link}" for page, link in links if not resolves(page, link)] == []
