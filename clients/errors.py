class Refused(Exception):
    """The server said no, and changed nothing. `code` is stable; `message` is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


class Unreachable(ConnectionError):
    """The server did not answer. A command may or may not have been stored: send it again under its id."""
