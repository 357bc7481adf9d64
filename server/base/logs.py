"""The operator's log, as text or as JSON lines."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

HIDDEN = "***"

_CREDENTIALS = re.compile(r"(?<=://)\S{1,1000}(?=@)|(?<=password=)[^&\s]+")
_OF_EVERY_RECORD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def start_logging(format: str, level: str, secrets: Iterable[str | None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter((JsonLines if format == "json" else TextLines)(secrets))
    ours = logging.getLevelNamesMapping()[level.upper()]
    # Below a warning, libraries tell of headers and addresses.
    logging.basicConfig(level=max(ours, logging.WARNING), handlers=[handler])
    logging.getLogger(__name__.partition(".")[0]).setLevel(ours)
    logging.captureWarnings(True)


def without_secrets(text: str, secrets: Iterable[str] = ()) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    return _CREDENTIALS.sub(HIDDEN, text)


class _Lines(logging.Formatter):
    """No call means to log a secret, but an error from a library may quote one."""

    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__()
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def fields(self, record: logging.LogRecord) -> dict[str, str | int]:
        """Whatever a call gave as `extra` is a field too."""
        told = {"message": record.getMessage()}
        told |= {name: value for name, value in vars(record).items() if name not in _OF_EVERY_RECORD}
        if record.exc_info:
            told["traceback"] = self.formatException(record.exc_info)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        return {
            "time": time.replace("+00:00", "Z"),
            "level": record.levelname.lower(),
            "logger": record.name,
            **{name: self._plain(value) for name, value in told.items()},
        }

    def _plain(self, value: object) -> str | int:
        return value if isinstance(value, int) else without_secrets(str(value), self._secrets)


class JsonLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.fields(record))  # In ASCII, so no locale or line separator can spoil it.


class TextLines(_Lines):
    """Only a record starts at the left edge, so no text within one can pass for another."""

    def format(self, record: logging.LogRecord) -> str:
        fields = {name: str(value) for name, value in self.fields(record).items() if name != "logger"}
        words = [fields.pop("time"), fields.pop("level").upper(), fields.pop("message")]
        traceback = fields.pop("traceback", "").splitlines()
        lines = " ".join([*words, *(f"{name}={value}" for name, value in fields.items())]).split("\n")
        return "\n  | ".join(map(_printable, [*lines, *traceback]))


def _printable(line: str) -> str:
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in line)
