"""A translator at the desk."""

import re

PASSWORD = "a long password"
PASSAGE = "nemesis/pods"


def service_of(client):
    return client.application.extensions["judge"]


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def sign_in(client, name="ana"):
    if not service_of(client).accounts.find(name):
        service_of(client).accounts.add(name, "reviewer", PASSWORD)
    form = hidden_fields(client.get("/desk/sign-in")) | {"name": name, "password": PASSWORD}
    assert client.post("/desk/sign-in", data=form).status_code == 303
    return client


def save(client, text):
    address = f"/desk/edit/es/{PASSAGE}"
    return client.post(address, data=hidden_fields(client.get(address)) | {"text": text})


def finds(client, word):
    found = client.get("/api/search", query_string={"q": word})
    assert found.status_code == 200, found.json
    return any(f"<mark>{word}" in result["snippet"] for result in found.json["results"])
