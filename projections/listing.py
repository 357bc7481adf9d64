"""How the archive files a battle, and what a search asks of it."""

import re
import unicodedata

from ..domain.battle import Battle
from ..domain.commit import Commit
from ..domain.value import Value

STATES = ("lobby", "live", "ended")
LONGEST_PREFIX = 12
"""Longer beginnings have no shelf of their own, and are told apart by the labels."""

_WORD = re.compile(r"[^\W_]+")
_STRESS = "\u0301"


def words_of(text: str) -> list[str]:
    """Each word once, without regard to case, stress marks or the dots of ё."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").replace(_STRESS, "")
    return list(dict.fromkeys(_WORD.findall(plain)))


def label(battle: Battle, head: Commit) -> str:
    """All by which a battle is found, as one line: `HASH rules:ap state:live word:kaya word:oren`."""
    state = battle.phase if battle.phase in STATES else "live"
    words = words_of(" ".join([battle.title, *(fighter.name for fighter in battle.fighters.values())]))
    tags = (f"rules:{battle.rules.name}", f"state:{state}", *(f"word:{word}" for word in words))
    return f"{head.hash} {' '.join(tags)} "


def shelves_of(label: str) -> set[str]:
    """The lists in which a battle with this label stands."""
    if not (kind := re.search(r" rules:(\S+) state:(\S+) ", label)):
        return set()
    shelves = {_kind(rules, state) for rules in ("", kind[1]) for state in ("", kind[2])}
    for word in re.findall(r" word:(\S+)", label):
        shelves.update(_beginning(word[:length]) for length in range(1, min(len(word), LONGEST_PREFIX) + 1))
    return shelves


def belongs(label: str, shelf: str) -> bool:
    """Whether a shelf is among `shelves_of(label)`, without listing those."""
    if shelf.startswith("word:"):
        return f" {shelf}" in label
    return shelf in shelves_of(label.partition("word:")[0])


class Search(Value):
    """An empty field asks nothing."""

    words: tuple[str, ...] = ()
    rules: str = ""
    state: str = ""

    def shelves(self) -> list[str]:
        """Each of these holds every battle that matches."""
        kinds = [_kind(self.rules, self.state)] if self.rules or self.state or not self.words else []
        return [*kinds, *map(_beginning, self.words)]

    def needles(self) -> list[str]:
        """A battle matches if its label contains all of these."""
        kinds = [f" {tag}:{value} " for tag, value in (("rules", self.rules), ("state", self.state)) if value]
        return [*kinds, *(f" word:{word}" for word in self.words)]

    def is_one_shelf(self) -> bool:
        """Whether a shelf holds the matches and nothing else."""
        return len(self.shelves()) == 1 and all(len(word) <= LONGEST_PREFIX for word in self.words)

    def matches(self, label: str) -> bool:
        return all(needle in label for needle in self.needles())


def _kind(rules: str, state: str) -> str:
    return f"kind:{rules}:{state}"


def _beginning(word: str) -> str:
    return f"word:{word[:LONGEST_PREFIX]}"
