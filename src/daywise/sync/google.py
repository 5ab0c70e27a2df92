"""Signing in to Google's CalDAV service, with the person's own OAuth client."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

from daywise.errors import BadInput, Do, Unavailable

CONSENT_URL = "https://accounts.google.com/o/oauth2/v2/auth"
TOKEN_URL = "https://oauth2.googleapis.com/token"
CALDAV_URL = "https://apidata.googleusercontent.com/caldav/v2/"
_SCOPE = "https://www.googleapis.com/auth/calendar"
_SECONDS_TO_CONSENT = 600


class Grant(NamedTuple):
    """Joined by spaces, it stands where other servers take a password."""

    client_id: str
    client_secret: str
    refresh_token: str


def account_url(user: str) -> str:
    return f"{CALDAV_URL}{quote(user, safe='@')}/user"


def ask_consent(client_id: str, client_secret: str, show: Callable[[str], object]) -> str:
    """`show` is given the address of Google's consent page, which redirects back to a loopback port."""
    import webbrowser

    from google_auth_oauthlib.flow import InstalledAppFlow

    class Showing(webbrowser.BaseBrowser):
        def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
            show(url)
            return True

    webbrowser.register("daywise", None, Showing())
    client = {
        "client_id": client_id,
        "client_secret": client_secret,
        "auth_uri": CONSENT_URL,
        "token_uri": TOKEN_URL,
    }
    flow = InstalledAppFlow.from_client_config(
        {"installed": client}, [_SCOPE], autogenerate_code_verifier=True
    )
    try:
        granted = flow.run_local_server(
            "127.0.0.1", port=0, browser="daywise", authorization_prompt_message="",
            timeout_seconds=_SECONDS_TO_CONSENT, prompt="consent",
        )  # fmt: skip
        return " ".join(Grant(client_id, client_secret, granted.refresh_token))
    except Exception as error:  # Three libraries raise here, and a time-out is an AttributeError.
        cause = getattr(error, "error", None) or "no answer"
        raise Unavailable(f"Google gave no consent ({cause}); check the client's id and secret.") from None


def access_token(session: Any, password: str) -> str:
    from daywise.sync.network import reporting_silence

    if len(password.split()) != len(Grant._fields):
        raise BadInput("Google takes no password.", Do("authorize"))
    with reporting_silence():
        answer = session.post(
            TOKEN_URL, data={**Grant(*password.split())._asdict(), "grant_type": "refresh_token"}
        )
    try:
        said = dict(answer.json())
    except (TypeError, ValueError):
        said = {}
    if answer.status_code == 200 and "access_token" in said:
        return str(said["access_token"])
    # RFC 6749, 5.2. Anything else, such as a rate limit or a proxy's page, says nothing about the consent.
    if answer.status_code in (400, 401) and "error" in said:
        raise Unavailable(
            "Google no longer accepts the consent, which lasts seven days while the consent screen is in Testing.",
            Do("authorize"),
        )
    raise Unavailable(f"Google's sign-in is not available (status {answer.status_code}); try again later.")
