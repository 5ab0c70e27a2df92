import gzip
import json

from playwright.sync_api import expect

from browsing import ROOT, audit, button, said


def test_the_script_is_within_its_budget(built):
    assert 0 < sum(len(gzip.compress(each.read_bytes())) for each in built.glob("*.js")) < 150_000


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "web/package-lock.json").read_text())["packages"]
    assert [name for name, each in packages.items() if "resolved" in each] == []


def test_it_can_be_installed(visit, address):
    page = visit("history")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert page.request.get(f"{address}/{icon['src']}").headers["content-type"] == icon["type"]


def test_the_api_page_needs_no_sign_in(visit, screen):
    page = visit("api", screen=screen, signed_in=False)
    page.get_by_text("POST /api/undo", exact=True).last.click()
    expect(page.locator("details[open]")).to_contain_text("notify")
    audit(page, "api")


def test_a_link_signs_in_once(visit, me, address):
    link, page = f"{address}/#code={me.tokens.link()}", visit("history", signed_in=False)
    page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_role("navigation", name="Pages")).to_be_visible()
    assert "code" not in page.url
    other = visit("history", signed_in=False, screen="phone")
    other.goto(link)
    said(other, "has been used")
    other.get_by_label("Sign-in link").fill(f"{address}/#code={me.tokens.link()}")
    button(other, "Use this link").tap()
    expect(other.get_by_role("navigation", name="Pages")).to_be_visible()


def test_a_refused_form_keeps_its_contents_and_a_new_user_gets_the_browsers_zone(visit, me, screen):
    me.users.add("ann", "correct horse")
    page = visit("history", signed_in=False, screen=screen)
    page.get_by_label("User").fill("ann")
    page.get_by_label("Password").fill("correct hors")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    audit(page, "sign-in")
    page.keyboard.type("e\n")
    said(page, "Set your time zone to Denver")
    expect(page.locator("h1")).to_have_text("History")
    assert str(me.users.open("ann").zone) == "America/Denver"
