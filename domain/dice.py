"""Where faces come from. The checkable scheme is laid out in docs/dice.md."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count as blocks
from itertools import islice
from typing import Protocol

Faces = tuple[int, ...]


class Dice(Protocol):
    def roll(self, count: int, by: str, purpose: str) -> Faces:
        """The next `count` faces. Rules may read only their sum: odds rely on that."""
        ...


class OutOfDice(Exception):
    def __init__(self, count: int, by: str, purpose: str) -> None:
        self.count, self.by, self.purpose = count, by, purpose


class ScriptedDice:
    """Faces given beforehand: a scenario's, or those that a GM typed in."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.left = tuple(faces)

    def roll(self, count: int, by: str, purpose: str) -> Faces:
        if count > len(self.left):
            raise OutOfDice(count - len(self.left), by, purpose)
        faces, self.left = self.left[:count], self.left[count:]
        return faces


class TrialDice:
    """For asking whether a move is legal. No refusal depends on a face, so any will do."""

    def roll(self, count: int, by: str, purpose: str) -> Faces:
        return (1,) * count


class SecretDice:
    """Faces fixed by the server's secret and the id that the player picked."""

    def __init__(self, secret: bytes, command_id: str) -> None:
        self._faces = _faces(secret, command_id)
        self.rolled = False

    def roll(self, count: int, by: str, purpose: str) -> Faces:
        self.rolled = True
        return tuple(islice(self._faces, count))


def _faces(secret: bytes, command_id: str) -> Iterator[int]:
    for block in blocks():
        for byte in hmac.digest(secret, f"{block}:{command_id}".encode(), "sha256"):
            if byte < 252:  # 252 = 42 × 6, so each face has the same number of bytes.
                yield byte % 6 + 1


def secret_after(key: bytes, prev: str) -> bytes:
    """The secret promised by the commit that follows the hash `prev`.

    It hangs on the chain and not on a counter, so a log restored from a backup can repeat only the one
    secret that it had already promised.
    """
    return hmac.digest(key, f"secret:{prev}".encode(), "sha256")


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()
