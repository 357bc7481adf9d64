"""A battle as a file."""

from collections.abc import Iterable, Iterator

from ..domain.commit import Commit, seal


def jsonl(commits: Iterable[Commit]) -> Iterator[bytes]:
    """The log as it is stored, a commit to a line."""
    for commit in commits:
        _, line = seal(commit.but(hash=""))
        # Legal inside a JSON string, but some tools take these three for the end of a line.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
        yield line + b"\n"
