import pytest
from cryptography.fernet import Fernet

PASSWORD = "correct horse"


@pytest.fixture
def admin(database, monkeypatch, request):
    monkeypatch.setenv("DAYWISE_SECRET_KEY", Fernet.generate_key().decode())
    me = request.getfixturevalue("me")
    for name in ("ann", "bob"):
        me.users.add(name, PASSWORD)
        for setting, value in (("tz", "Europe/Berlin"), ("me", "me@example.org")):
            me.users.open(name).settings.set(setting, value)
    return me


@pytest.fixture
def ann(admin):
    return admin.users.open("ann")


@pytest.fixture
def browser_of(admin):
    from starlette.testclient import TestClient

    from daywise.web.app import create_app
    from daywise.web.site import Site

    def sign_in(user, password=PASSWORD):
        web = TestClient(create_app(Site(admin.context)), "http://localhost/api/")
        web.signed_in = web.post("sign-in", json={"user": user, "password": password})
        web.headers["x-daywise-key"] = web.signed_in.json().get("secret", "")
        return web

    return sign_in
