"""The battles that each release left behind, in `releases/`. Those files never change."""

import gzip
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from support.nodes import Battle
from turnwright.domain.rulesets.registry import RULE_SETS

FOLDER = Path(__file__).with_name("releases")
OUR_RULES = [RULE_SETS["ap"], RULE_SETS["d6"]]
"""Others may be installed, and answer for themselves."""
_BY_ID = ("fighters", "applicants", "deadlines", "replies")
"""A new key in these would be a new fact, and not a new field."""


@dataclass
class Stored:
    """One battle. Its `tokens` are by fighter, beside `gm` and `invite`; those in `replaced` were ended."""

    folder: Path
    name: str
    id: str
    tokens: dict
    replaced: list
    answers: list
    """What the server said beside the views, as `[seat, path, answer]`."""

    @property
    def export(self):
        return self.folder / f"{self.name}.jsonl"

    @cached_property
    def records(self):
        return [json.loads(line) for line in self.export.read_bytes().splitlines()]

    @cached_property
    def views(self):
        """After each commit."""
        return unpacked(self.folder / f"{self.name}.views.json.gz")

    def on(self, node):
        return Battle(node, self.id, self.tokens)

    def __str__(self):
        return f"{self.folder.name}/{self.name}"


class Release:
    def __init__(self, folder):
        self.name, self.backup = folder.name, folder / "backup.jsonl.gz"
        self._redis = folder / "redis.json.gz"
        listed = json.loads((folder / "battles.json").read_bytes())
        self.battles = {name: Stored(folder, name, **facts) for name, facts in listed.items()}

    @property
    def keys(self):
        return unpacked(self._redis)

    def __str__(self):
        return self.name


def unpacked(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def releases():
    return [Release(folder) for folder in sorted(FOLDER.iterdir()) if folder.is_dir()]


def first_release():
    return Release(FOLDER / "0.1.0")


def known(now, then, name=""):
    """`now`, less the fields that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: known(one, then.get(key), key) for key, one in now.items() if key in then or name in _BY_ID
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known(*pair) for pair in zip(now, then, strict=True)]
    return now


def types_in(commits):
    return {type(one) for commit in commits for one in (commit.command, *commit.events)}
