"""A name by which a person can tell their browsers apart."""

import re

# The first that fits counts, since each also claims to be some of those after it.
_BROWSERS = {
    "Edge": r"Edg\w*/",
    "Opera": "OPR/",
    "Samsung Internet": "SamsungBrowser/",
    "Firefox": "Firefox/|FxiOS/",
    "Chrome": "Chrome/|CriOS/",
    "Safari": "Safari/",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "ChromeOS": "CrOS",
    "Windows": "Windows",
    "Mac": "Macintosh",
    "Linux": "Linux",
}


def browser_name(user_agent: str) -> str:
    """Like "Firefox on Android"."""
    browser, system = (
        next((name for name, sign in signs.items() if re.search(sign, user_agent)), "")
        for signs in (_BROWSERS, _SYSTEMS)
    )
    return (browser or "Browser") + f" on {system}" * bool(system)
