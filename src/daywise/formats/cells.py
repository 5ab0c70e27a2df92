"""Numbers and codes as a spreadsheet saves them."""

import re

from daywise.schedule.words import plain

_WHOLE = re.compile(r"(-?\d+)[.,]0+")


def whole(text: str) -> str:
    """`4` for `4.0`, which is how a column with one empty cell is often saved. Anything else is left alone."""
    return match[1] if (match := _WHOLE.fullmatch(text)) else text


def keyword(text: str) -> str:
    """A code or a word from a fixed list, ready to be looked up."""
    return plain(whole(text).replace("_", " "))


def count(text: str) -> int | None:
    text = whole(text)
    return int(text) if text.isdecimal() and len(text) < 8 else None
