"""A whole file's bytes as text, however an editor saved them."""

from math import inf

from charset_normalizer import from_bytes

from .phrase import Reason

NOT_TEXT = Reason(
    "unreadable",
    "The file is not text in UTF-8, UTF-16 or windows-1251",
    "Это не текст в кодировке UTF-8, UTF-16 или windows-1251",
)

_RANKS = {"utf_8": 0, "utf_16": 0, "cp1251": 1, "utf_16_le": 2, "utf_16_be": 2}


def decode(data: bytes) -> str:
    # The library's own ranking and threshold suit prose: they misread or refuse a sheet with “№” or a frame.
    matches = from_bytes(data, cp_isolation=list(_RANKS), threshold=inf, preemptive_behaviour=False)
    if not (texts := [match for match in matches if "\0" not in str(match)]):
        raise NOT_TEXT()
    return str(min(texts, key=lambda match: _RANKS[match.encoding]))
