"""What the tests of hosting do to see whether the content is the one that they expect."""

PASSAGE = "nemesis/pods"


def service_of(client):
    return client.application.extensions["judge"]


def finds(client, word):
    found = client.get("/api/search", query_string={"q": word})
    assert found.status_code == 200, found.json
    return any(f"<mark>{word}" in result["snippet"] for result in found.json["results"])
