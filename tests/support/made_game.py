"""A game that began as an import, from made-up books."""

import shutil
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from judge import paths
from judge.importing.manuscripts import parse_manuscript
from judge.making.naming import Naming

RULEBOOK = """# The Ferry

## 1 Set-up

Each player takes a ferry and 3 coins. Shuffle the weather cards.

## 2 The turn

On your turn, load your ferry and then cross the river.

### 2.1 Loading

A ferry carries at most 3 passengers. Each passenger pays 1 coin on boarding.

### 2.2 Crossing

You may cross with at least 1 passenger aboard. An empty ferry stays at the jetty. See 2.3.

### 2.3 Fog

In fog, only a ferry with a lantern may cross.

## 3 The current

After crossing, roll a die. On 1 or 2 you drift, and on 3 or more you land.
"""
SPANISH = """# La barca

## 1 Preparación

Cada jugador toma una barca y 3 monedas. Baraja las cartas de tiempo.

## 2 El turno

En tu turno, carga la barca y después cruza el río.

### 2.1 Cargar

Una barca lleva como máximo 3 pasajeros. Cada pasajero paga 1 moneda al subir.

### 2.2 Cruzar

Puedes cruzar con al menos 1 pasajero a bordo. Una barca vacía se queda en el muelle. Véase 2.3.

### 2.3 Niebla

Con niebla, solo puede cruzar una barca con farol.

## 3 La corriente

Después de cruzar, tira un dado. Con 1 o 2 vas a la deriva, y con 3 o más atracas.
"""
FAQ = """# Ferry questions

## 1 Can I borrow a lantern?

No, it has to be your own (see 2.3).

## 2 Does a goat count as a passenger?

Only if it pays.
"""
NAMING = Naming("The Ferry", "Carry passengers over the river.", "Riverside Club", "1.0", "CC BY 4.0", "2", "4")
NEW_QUESTION = "/desk/make/ferry/questions/new"


def with_english(draft):
    """The made-up content has only Spanish and Japanese."""
    shutil.copytree(paths.CONTENT / "en", draft.root / "en", ignore=shutil.ignore_patterns("locke", "nemesis"))
    return draft


def import_book(directory, text=RULEBOOK, slug="ferry", lang="en", name="ferry.md", replacing=None):
    """Returns the ids of its passages, by number."""
    (stored,) = directory.books.add([parse_manuscript(name, text.encode(), lang)], slug, replacing)
    return {change.after.number: change.id for change in stored.passages}


def make_game(directory, slug="ferry"):
    """Imported and named. Returns the ids of its passages, by number."""
    passages = import_book(directory, slug=slug)
    directory.workshop.adopt(slug, NAMING, "en")
    return passages


class Form(HTMLParser):
    """The first form that a page posts, filled in as a browser without scripts would."""

    def __init__(self, client, address):
        super().__init__()
        self.client, self.address = client, address
        self._show(client.get(address))

    def _show(self, page):
        self.page, self.fields, self.options, self._is_inside = page, [], {}, None
        self._is_in_select = False
        self.reset()
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form" and given.get("method") == "post" and self._is_inside is None:
            self._is_inside, self._action = True, given.get("action", self.address)
        elif not self._is_inside:
            return
        elif tag == "input":
            is_sent = given.get("type") not in ("checkbox", "radio") or "checked" in given
            self.fields.append([given["name"], given.get("value", "on") if is_sent else None])
        elif tag == "select":
            self._is_in_select = True
            self.fields.append([given["name"], None])
        elif tag == "option" and self._is_in_select:
            self._option = given

    def handle_data(self, data):
        if option := vars(self).pop("_option", None):
            field = self.fields[-1]
            self.options.setdefault(field[0], {})[data] = option["value"]
            field[1] = option["value"] if field[1] is None or "selected" in option else field[1]

    def handle_endtag(self, tag):
        self._is_in_select = self._is_in_select and tag != "select"
        self._is_inside = False if tag == "form" and self._is_inside else self._is_inside

    def fill(self, values):
        """A list fills fields of one name in order. A choice may be given by its label."""
        for name, typed in values.items():
            fields = [field for field in self.fields if field[0] == name]
            typed = typed if isinstance(typed, list) else [typed]
            assert len(fields) >= len(typed), name
            for field, value in zip(fields, typed, strict=False):
                field[1] = self.options.get(name, {}).get(value, value)
        return self

    def value(self, name):
        return next(value for field, value in self.fields if field == name)

    def send(self, action="save"):
        data = MultiDict([*((name, value) for name, value in self.fields if value is not None), ("do", action)])
        return self.client.post(self._action, data=data)

    def press(self, action="try"):
        self._show(self.send(action))
        return self


def row(number, tests, end, verdict, reason, cite):
    values = {"test": tests, "end": end, "verdict": verdict, "reason": reason, "cite": cite}
    return {f"row-{number}.{name}": value for name, value in values.items()}


def crossing(client):
    """The form of a question whose only row is about fog without a lantern."""
    form = Form(client, f"{NEW_QUESTION}?lang=en")
    form.fill({"title": "Can I cross?", "fact-1.label": "Fog", "fact-1.kept": "table"}).press("add-fact")
    form.fill({"fact-2.label": "Lantern", "fact-2.kept": "player"}).press()
    form.fill(row(1, "Fog = Yes", "no", "You cannot cross", "In fog you need a lantern.", "2.3")).press("try row-1-and")
    return form.fill({"row-1.test": ["Fog = Yes", "Lantern = No"]}).press()


def add_crossing(client):
    form = crossing(client).press("add-row")
    saved = form.fill(row(2, "", "yes", "You can cross", "Nothing is in the way.", "Crossing")).send()
    assert saved.status_code == 303, saved.text
    return "ferry/can-i-cross"
