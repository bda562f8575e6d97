"""Goes through a question's pages as a browser without JavaScript would."""

import html
import re
from urllib.parse import urljoin

from judge.checker.facts import spell
from judge.library.voice import Voice
from judge.wording.questions import QuestionWording
from tests.support import GAMES

LINK = re.compile(r'<a class="([^"]*)" href="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)
KEYPAD = re.compile(r'<form class="keypad" method="(\w+)" action="([^"]*)"(.*?)</form>', re.DOTALL)
HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def query(facts):
    return "&".join(f"{name}={spell(value)}" for name, value in facts.items())


def on_shared_screen(words, buttons, facts):
    """The button of a shared screen that gives some of these answers, and the answers that are left after it."""
    lines = {
        (fact.name, value): words.line(fact, value)
        for fact in words.question.facts
        for value in fact.values
        if fact.usual and value not in fact.usual and words.line(fact, value) in buttons
    }
    tapped = next((answer for answer in facts.items() if answer in lines), None)
    if tapped:
        return lines[tapped], {name: value for name, value in facts.items() if name != tapped[0]}
    shown = {name for name, _ in lines}
    assert shown <= facts.keys(), f"“None of these” would answer all of {shown}"
    return words.voice.say("answer.none-of-these"), {name: value for name, value in facts.items() if name not in shown}


class Tab:
    """Buttons and chips are found by their facts, so that a test does not depend on their wording."""

    def __init__(self, browser, address, question):
        self.browser, self.history = browser, []
        self.words = QuestionWording(
            Voice(browser.application.extensions["directory"].library(), "es"), GAMES.question(question)
        )
        self.open(address)

    def open(self, address):
        self.address = urljoin(self.history[-1], address) if self.history else address
        response = self.browser.get(self.address, follow_redirects=True)
        assert response.status_code == 200, plain(response.text)
        self.history.append(self.address)
        self.page = response.text
        return self

    def links(self, kind):
        found = LINK.findall(self.page)
        return [(plain(text), html.unescape(href)) for classes, href, text in found if kind in classes.split()]

    def addresses(self):
        """All that the page could put in an address bar or a log."""
        found = re.findall(r'(?:href|action|data-copy|name="then" value|readonly value)="([^"]*)"', self.page)
        return [html.unescape(address) for address in found]

    @property
    def headline(self):
        return plain(re.search(r"<h2 tabindex[^>]*>(.*?)</h2>", self.page, re.DOTALL)[1])

    def asks(self, name):
        return self.headline == self.words.prompt(self.words.question.fact(name))

    def answer(self, **facts):
        while facts:
            fact, buttons = self.words.question.fact(next(iter(facts))), dict(self.links("button"))
            if "options exceptions" in self.page:
                button, facts = on_shared_screen(self.words, buttons, facts)
                self.open(buttons[button])
                continue
            assert self.asks(fact.name), self.headline
            value = facts.pop(fact.name)
            if fact.is_typed and value is not None:
                self.type(value)
            else:
                self.open(buttons[self.words.value(fact, value)])
        return self

    def type(self, text):
        """Sends the keypad's form."""
        method, action, form = KEYPAD.search(self.page).groups()
        fields = {name: html.unescape(value) for name, value in HIDDEN.findall(form)} | {"typed": text}
        if method == "post":
            response = self.browser.post(html.unescape(action), data=fields)
        else:
            response = self.browser.get(action.partition("?")[0], query_string=fields)
        if response.location:
            return self.open(response.location)
        self.page = response.text
        return self

    def change(self, name, value):
        label = self.words.label(self.words.question.fact(name))
        self.open(next(href for text, href in self.links("chip") if text.startswith(label)))
        return self.answer(**{name: value})

    def follow_up(self, question):
        self.words = QuestionWording(self.words.voice, GAMES.question(question))
        return self.open(self.links("call")[0][1])
