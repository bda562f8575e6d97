"""What the templates can call, both in the app and in the offline bundle."""

from collections.abc import Callable

from jinja2 import Environment, FileSystemLoader

from judge import paths
from judge.checker.asking import public_part, screen_of
from judge.checker.facts import spell
from judge.games.catalogue import Catalogue
from judge.library.card_figures import cards_of
from judge.library.voice import Voice
from judge.wording.book_contents import has_heading, reading_url, sections_above
from judge.wording.card_lists import card_list
from judge.wording.citations import citations, main_sources
from judge.wording.club_bearing import on_every_verdict, on_rules, on_some_verdicts
from judge.wording.club_rulings import (
    above_verdict,
    current_wording,
    day_of,
    in_reading_order,
    only_rule,
    question_title,
    ruling_caveat,
    ruling_label,
    subject_title,
)
from judge.wording.contents import by_initial, faq_by_rule, faq_under
from judge.wording.credits import basis_label, credit, page_notice, reading_label, text_credit
from judge.wording.passages import caveat, cites_only_its_rule, marks, passage_url, text_language
from judge.wording.question_links import check_url, examples_of, layout, memory_keys, query_of, question_url
from judge.wording.questions import QuestionWording
from judge.wording.side_by_side import paired
from judge.wording.typesetting import in_language, typeset

FOR_RULES = (
    basis_label,
    by_initial,
    card_list,
    cards_of,
    caveat,
    citations,
    cites_only_its_rule,
    credit,
    faq_by_rule,
    faq_under,
    main_sources,
    has_heading,
    reading_url,
    sections_above,
    marks,
    page_notice,
    paired,
    passage_url,
    reading_label,
    text_credit,
    text_language,
)
FOR_THE_CLUB = (
    above_verdict,
    current_wording,
    day_of,
    in_reading_order,
    on_every_verdict,
    on_rules,
    on_some_verdicts,
    only_rule,
    question_title,
    ruling_caveat,
    ruling_label,
    subject_title,
)
FOR_QUESTIONS = (check_url, layout, memory_keys, public_part, query_of, question_url, screen_of, spell)


def set_up_templates(environment: Environment, voice: Callable[[], Voice], games: Callable[[], Catalogue]) -> None:
    """Globals rather than context, so that imported macros see them too."""
    environment.loader = FileSystemLoader([paths.TEMPLATES, paths.PACKAGE / "games"])
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals.update(
        {function.__name__: function for function in (*FOR_RULES, *FOR_THE_CLUB, *FOR_QUESTIONS)},
        voice=voice,
        t=lambda key, /, **arguments: voice().say(key, **arguments),
        wording=lambda question, lang=None: QuestionWording(
            Voice(voice().library, lang) if lang else voice(), question
        ),
        examples_of=lambda passage: examples_of(games(), passage),
    )
    environment.filters.update(
        in_language=lambda text, lang=None: in_language(voice(), text, lang),
        typeset=lambda unit: typeset(voice(), unit),
    )
