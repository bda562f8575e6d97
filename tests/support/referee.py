"""A referee's taps through a question in a browser."""

import re

from playwright.sync_api import expect

from judge.wording.questions import QuestionWording
from tests.support import GAMES

NARROW = {"width": 320, "height": 568}
DAMAGE = "locke/damage"
STRENGTH = GAMES.question(DAMAGE).fact("strength")


class Referee:
    """Taps what a player would tap, found by its words."""

    def __init__(self, page, prefix, voice, has_scripts):
        self.page, self.prefix, self.voice, self.has_scripts = page, prefix, voice, has_scripts
        self.field = page.get_by_role("textbox", name=QuestionWording(voice, GAMES.question(DAMAGE)).label(STRENGTH))

    def open(self, question, query=""):
        self.words = QuestionWording(self.voice, GAMES.question(question))
        self.page.goto(f"{self.prefix}/checks/{question}{query}")
        expect(self.page.locator("h2[tabindex]")).to_be_visible()
        return self

    def tap(self, control):
        # Long enough not to pass for the second half of a double tap.
        self.page.wait_for_timeout(450)
        assert self.page.locator("html").bounding_box()["width"] <= NARROW["width"]
        control.tap()

    def key(self, name):
        return self.page.locator(".keypad").get_by_role("button", name=name, exact=True)

    def is_asked(self, name):
        expect(self.page.locator(".prompt h2")).to_have_text(self.words.prompt(self.words.question.fact(name)))

    def answer(self, **facts):
        for name, value in facts.items():
            self.is_asked(name)
            self.choose(self.words.value(self.words.question.fact(name), value))

    def choose(self, label):
        self.tap(self.page.locator(".options").get_by_role("link", name=label, exact=True))

    def applies(self, name, value):
        self.choose(self.words.line(self.words.question.fact(name), value))

    def none_apply(self):
        self.choose(self.voice.say("answer.none-of-these"))

    def type(self, digits):
        if self.has_scripts:
            self.page.wait_for_timeout(450)
            for digit in digits:
                self.key(digit).tap()
        else:
            self.field.fill(digits)
        self.tap(self.key(self.voice.say("keypad.confirm")))

    def go_on(self, question):
        self.words = QuestionWording(self.voice, GAMES.question(question))
        self.tap(self.page.locator(".card.call", has_text=self.words.title))

    def is_told(self, text):
        expect(self.page.locator(".verdict h2")).to_have_text(text)

    def has_answered(self, text):
        expect(self.page.locator(".chip").first).to_have_text(re.compile(rf"^\s*Strength\s*{text}\s*$"))
