"""Sending a few lines of plain text to an address, as ntfy takes them."""

from daywise.errors import Configure, Unavailable
from daywise.sync.network import Reach, open_session, reporting_silence

# ntfy turns a longer message into an attachment.
_MOST_BYTES = 4000


def send(url: str, title: str, text: str, reach: Reach | None) -> None:
    """`title` is a header, so it must hold nothing from a calendar."""
    body = text.encode(errors="replace")[:_MOST_BYTES].decode(errors="ignore").encode()
    headers = {"title": title, "content-type": "text/plain; charset=utf-8"}
    with open_session(reach) as session, reporting_silence():
        status = session.post(url, data=body, headers=headers, allow_redirects=False).status_code
    if status not in range(200, 300):
        raise Unavailable(f"It answered with status {status}.", Configure("webhook_url"))
