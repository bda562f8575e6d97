import io

import pytest

from judge.web import create_app
from tests.support.desk import Desk, hidden_fields


@pytest.fixture
def visitor(draft, open_client):
    return open_client(draft.root)


def sign_in(client, name, password, path="/desk/sign-in"):
    return client.post(path, data=hidden_fields(client.get(path)) | {"name": name, "password": password})


def desk_routes(app):
    sample = {"lang": "es", "unit_id": "faro/lamp", "area": "faro", "game": "faro", "key": "0", "action": "hide"}
    sample["ruling_id"] = "faro/club-1"
    sample |= {"slug": "faro", "book_id": "faro/book-1", "passage_id": "faro/book-1/1", "kind": "faq", "name": "x"}
    sample |= {"number": 1, "page": 1}
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/desk") and not rule.endpoint.endswith(("_account_form", "_account", "sign_in_form")):
            path = rule.build({name: sample[name] for name in rule.arguments} | (rule.defaults or {}))[1]
            yield from ((method, path) for method in rule.methods & {"GET", "POST"})


def test_every_desk_route_needs_an_account(visitor):
    routes = [route for route in desk_routes(visitor.application) if route[1] != "/desk/sign-in"]
    assert len(routes) > 20
    for method, path in routes:
        assert visitor.open(path, method=method).location.startswith("/desk/sign-in?then=")


def test_every_desk_form_needs_its_token(desk):
    for method, path in desk_routes(desk.client.application):
        if method == "POST":
            assert desk.client.post(path, data={"csrf": "guessed", "text": "x"}).status_code == 403


def test_the_first_account_needs_the_link_which_works_once(visitor):
    accounts = visitor.application.extensions["directory"].accounts
    link = f"/desk/first-account?token={accounts.first_account_token()}"
    assert sign_in(visitor, "eva", Desk.PASSWORD, "/desk/first-account?token=guessed").status_code == 400
    assert sign_in(visitor, "ana", "corta", link).status_code == 400
    assert sign_in(visitor, "ana", Desk.PASSWORD, link).location == "/desk"
    assert visitor.get(link).status_code == 403 and accounts.first_account_token() is None
    assert [(account.name, account.role) for account in accounts.all()] == [("ana", "reviewer")]


def test_no_password_is_stored(desk, data_dir):
    assert all(Desk.PASSWORD.encode() not in file.read_bytes() for file in data_dir.glob("judge.sqlite*"))


def test_guessing_is_throttled(desk, visitor):
    statuses = [sign_in(visitor, "ana", f"guess {count}").status_code for count in range(11)]
    assert statuses == [401] * 10 + [429]
    assert sign_in(visitor, "ana", Desk.PASSWORD).status_code == 429


def test_signing_in_often_is_not_guessing(desk, visitor):
    assert {sign_in(visitor, " ＡＮＡ", Desk.PASSWORD).status_code for _ in range(40)} == {303}


@pytest.mark.parametrize(
    ("then", "goes_to"),
    [("/rules/faro/lamp", "/rules/faro/lamp"), ("//elsewhere.example", "/desk"), ("/%5Celsewhere.example", "/desk")],
)
def test_signing_in_leads_only_to_this_server(desk, visitor, then, goes_to):
    assert sign_in(visitor, "ana", Desk.PASSWORD, f"/desk/sign-in?then={then}").location == goes_to


def test_only_a_reviewer_approves(open_desk):
    translator = open_desk("beto", "translator")
    assert 'name="digest"' not in translator.client.get("/desk/edit/ja/faro/lamp").text
    assert translator.post("/desk/approve/ja/faro/lamp", digest="").status_code == 403


def test_a_sign_in_outlives_a_restart(desk):
    restarted = create_app(desk.directory).test_client()
    restarted.set_cookie("editor", desk.client.get_cookie("editor").value)
    assert restarted.get("/desk").status_code == 200


@pytest.mark.parametrize("action", ["password", "remove"])
def test_a_new_password_or_removal_signs_the_account_out(desk, command, monkeypatch, action):
    monkeypatch.setattr("sys.stdin", io.StringIO("otra contraseña\n"))
    assert command("user", action, "ana").status == 0
    assert desk.client.get("/desk").status_code == 303


def test_accounts_are_managed_from_the_command_line(command, visitor, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("灯台の合言葉です\r\n" * 2))
    assert command("user", "add", "Chiyo").status == 0
    assert "chiyo" in command("user", "add", "chiyo").err
    assert command("user", "role", "chiyo", "reviewer").status == 0
    assert command("user", "list").out == "chiyo\treviewer\n"
    assert "nadie" in command("user", "remove", "nadie").err
    assert sign_in(visitor, "chiyo", "灯台の合言葉です").status_code == 303
