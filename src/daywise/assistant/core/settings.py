"""Showing and changing settings."""

from typing import NamedTuple

from daywise.assistant.core.context import Context
from daywise.assistant.core.options import OPTIONS, find_option
from daywise.assistant.core.present import SETTING
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.transaction import changing
from daywise.assistant.core.vault import masked, vault_of
from daywise.errors import NotAllowed, Stale


class Setting(NamedTuple):
    name: str
    value: str
    source: str
    """`default`, `config`, or the variable that overrides it."""
    help: str
    choices: list[str]
    warning: str = ""
    """Why the value has no effect as things stand."""


class Settings:
    def __init__(self, context: Context) -> None:
        self._context = context

    def all(self) -> list[Setting]:
        return [self.get(each.name) for each in OPTIONS.values() if each.personal or not self._context.hosted]

    def get(self, name: str) -> Setting:
        option, shelf = find_option(name), Shelf.of(self._context)
        value, source = shelf.present.setting_and_source(option.name)
        if not value and option.name in ("tz", "me"):
            value = str(shelf.clock.zone) if option.name == "tz" else ", ".join(shelf.me)
        return Setting(
            option.name,
            masked(value) if option.secret and value else value,
            source,
            option.help,
            list(option.choices),
        )

    def set(self, name: str, value: str, replaces: str | None = None) -> None:
        """An empty value goes back to the default. It is refused unless the setting still is `replaces`."""
        option, home = find_option(name), self._context.home
        value = option.checked(value.strip())
        if self._context.hosted and not option.personal:
            raise NotAllowed("That setting belongs to the whole installation; ask its admin.")
        with changing(self._context, "settings") as change:
            if replaces is not None and replaces != self.get(name).value:
                raise Stale("That setting has changed since you saw it; look at it again.")
            if option.name == "calendar" and value:
                value = change.shelf.calendar(value).name
            if not option.personal:
                settings = home.read_settings() | {option.name: value}
                home.write_settings({name: value for name, value in settings.items() if value})
            elif option.secret:
                # The history must not hold a secret, so it could not bring the earlier one back.
                vault_of(self._context).keep_address(option.name, value)
                SETTING.put(change.store, {option.name: masked(value) if value else None})
            else:
                change.summary = f"Set {option.name} to {value or 'its default'}"
                change.state(SETTING, option.name, value or None)
