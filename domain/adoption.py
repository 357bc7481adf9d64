"""Taking over a log: the commit with which an import or a fork begins its own life."""

from .battle import Battle, OriginKind
from .commands import GmCommand
from .events import BattleAdopted, PostHidden, VisibilitySet
from .limits import BattleId, Seq
from .play import Play


class Adopt(GmCommand, tag="adopt"):
    """It is kept out of `commands`, so `read_command` does not know it and no client can send it."""

    kind: OriginKind
    battle: BattleId
    private: bool = False
    hide: tuple[Seq, ...] = ()
    """Posts that the origin hid after the commit at which it is forked."""
    lasting = True


def adopt(play: Play[Battle], command: Adopt, head: str) -> None:
    table = play.battle.table
    play.emit(BattleAdopted(command.kind, command.battle, play.battle.seq - 1, head))
    # Whoever makes a copy has not asked to be listed, and must not expose what the origin keeps back.
    if (visibility := "private" if command.private else "unlisted") != table.visibility:
        play.emit(VisibilitySet(visibility))
    play.emit(*(PostHidden(seq, hidden=True) for seq in sorted(set(command.hide) - table.hidden)))
