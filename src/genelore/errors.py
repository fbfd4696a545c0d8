"""The one error that users are meant to see."""

from pathlib import Path


class InputError(ValueError):
    """Something in the user's files or config is wrong. The message gives the cause and the cure."""

    def __init__(self, message: str, file: Path | str | None = None, line: int | None = None) -> None:
        place = f"{file}, line {line}" if file and line else file
        super().__init__(f"{place}: {message}" if place else message)
