"""What browser tests do to a page. The fixtures that open one are in web/conftest.py."""

import os
from functools import cache
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[1]
SCREENS = {
    "desktop": {"viewport": {"width": 1360, "height": 900}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def said(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def settled(page):
    """Wait until nothing is loading, running or still sliding."""
    page.wait_for_selector("h1")
    expect(page.locator("[aria-busy=true], [aria-disabled=true], [data-slid]")).to_have_count(0)


def refresh(page):
    """As coming back to the tab does. Follow it with `expect`, since it does not wait."""
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")


def slow(page, milliseconds=300):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)


def centre(element):
    """For `page.mouse` and `page.touchscreen`, which unlike `element.click()` wait for nothing."""
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drop(page, name, text):
    """Drop a file anywhere on the page."""
    carrying = "([name, text]) => { const data = new DataTransfer(); data.items.add(new File([text], name)); return data }"
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(carrying, [name, text])})


def writes(page):
    """A list that grows with each write that the page sends."""
    sent = []
    page.on("request", lambda request: request.method != "GET" and sent.append(request))
    return sent


@cache
def _axe():
    return (ROOT / "web/node_modules/axe-core/axe.min.js").read_text()


_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((each) => `${id}: ${each.html} ${each.failureSummary}`))"""
_TOO_WIDE = """[...document.querySelectorAll("html, #nav, #page, dialog, dialog > .stack")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id || each.tagName)"""


def audit(page, name):
    """No serious axe finding, light or dark, and no sideways scrolling. SCREENSHOTS names a folder for pictures."""
    settled(page)
    page.evaluate(_axe())
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{page.viewport_size['width']}-{scheme}.png"))
        assert page.evaluate(_SERIOUS) == [], scheme
    assert page.evaluate(_TOO_WIDE) == []
