"""What can go wrong. Each message is one line that names the cause and the remedy."""


class DaywiseError(Exception):
    """Something that the person can put right. Nothing was changed."""


class BadInput(DaywiseError):
    """A file, setting or argument that cannot be understood."""


class OverLimit(BadInput):
    """Input past one of the limits in `daywise.limits`."""


class NotFound(DaywiseError):
    """An id or name that matches nothing."""


class Stale(DaywiseError):
    """A change made for a calendar that has changed since."""


class NeedsConfirmation(DaywiseError):
    """A change that other people would be told about, or that deletes events from a server."""


class NotAllowed(DaywiseError):
    """A change to something that is not the person's to change."""


class Unavailable(DaywiseError):
    """The database or a configured service did not answer."""


class TooManyAttempts(NotAllowed):
    """Signing in has failed too often lately."""
