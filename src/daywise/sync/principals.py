"""The addresses by which a CalDAV server names people (RFC 3744)."""

from urllib.parse import unquote, urlsplit


def same_principal(one: str, other: str) -> bool:
    """By the whole path: iCloud's all end in /principal/, and Google's in /user."""
    return _path(one) == _path(other)


def is_secondary_calendar(principal: str) -> bool:
    """Google gives each further calendar a principal of its own, which does not say who made it."""
    return "/".join(_path(principal)).endswith("@group.calendar.google.com/user")


def _path(principal: str) -> list[str]:
    # The host is left out, since iCloud answers from several. Nextcloud's older endpoint spells one user in two ways.
    path = urlsplit(principal.strip()).path.replace("/principals/users/", "/principals/")
    steps = (unquote(each) for each in path.split("/") if each)
    return [each.casefold() if "@" in each else each for each in steps]
