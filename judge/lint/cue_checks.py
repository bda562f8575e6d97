"""A cue's mistakes are silent, so its form is checked and its example is run."""

from collections.abc import Iterator

from judge.checker import Question
from judge.checker.facts import spell
from judge.games.catalogue import Catalogue
from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.lint.finding import Finding
from judge.sentences.cues import ROLE, SHARED, TOPIC, WORD_LIST, WORDS, Cue, cues_in, lines_of, parse_cue
from judge.sentences.patterns import is_well_formed
from judge.sentences.people import Company, stated_roles
from judge.sentences.phrasebook import LIST_NAME, Phrasebook
from judge.sentences.statements import find_facts, stated_facts
from judge.tabletop import Who

SHOWN = 80


def malformed_lines(unit: Unit) -> Iterator[Finding]:
    for line in lines_of(unit.text):
        if unit.id.rpartition(":")[2] == WORDS:
            if not WORD_LIST.fullmatch(line):
                yield Finding("lint.word-list", line[:SHOWN], blocks=True)
        elif not ((cue := parse_cue(line)) and cue.patterns and all(map(is_well_formed, cue.patterns))):
            yield Finding("lint.cue", line[:SHOWN], blocks=True)


def failing_examples(library: Library, games: Catalogue, unit: Unit) -> Iterator[Finding]:
    """`unit` may be a draft. Other cues depend on word lists, so for those all of the game's examples are run."""
    if not unit.is_cues:
        return
    is_words = unit.id.rpartition(":")[2] == WORDS
    for game in [unit.game] if unit.game else library.games:
        book = Phrasebook(library, game, unit.lang, draft=unit)
        messages = [f"{game}:{SHARED}", *(question.message("cues") for question in games.questions_of(game))]
        for message in messages if is_words else [unit.id]:
            yield from check_examples(book, games, message)


def check_examples(book: Phrasebook, games: Catalogue, message: str) -> Iterator[Finding]:
    questions = games.questions_of(book.game)
    served = [one for one in questions if message in (one.message("cues"), f"{book.game}:{SHARED}")]
    for cue in cues_in(book.text(message)):
        for name in LIST_NAME.findall(" ".join(cue.patterns)):
            if not book.listed(name):
                yield Finding("lint.cue-list", name)
        gives = {given for question in served if (given := _example_gives(book, games, question, cue)) is not None}
        wanted = f"{cue.target}={cue.value}".removesuffix("=")
        if not gives:
            yield Finding("lint.cue-target", wanted)
        elif wanted not in gives:
            yield Finding("lint.cue-example", f"{cue.example} → {min(gives) or '∅'} ≠ {wanted}")


def _example_gives(book: Phrasebook, games: Catalogue, question: Question, cue: Cue) -> str | None:
    """As `target=value`. Empty if it gives nothing, and None if the question has no such target."""
    sentence, names = book.sentence(cue.example), book.people([(cue.value, "p1")])
    table = games.tables.get(question.game)
    roles: tuple[Who, ...] = table.binding(question.name).about if table else ()
    fact = next((fact for fact in question.facts if fact.name == cue.target), None)
    if cue.target == TOPIC:
        given = TOPIC
    elif role := next((role for role in roles if ROLE + role.name == cue.target), None):
        stated = stated_roles(book, question, roles, sentence, Company({"p1": cue.value})).get(role.name)
        given = f"{cue.target}={cue.value if stated.value == 'p1' else stated.value}" if stated else ""
    elif fact and ((value := fact.parse(cue.value)) is None or fact.accepts(value)):
        names = book.names(question, fact)
        stated = stated_facts(question, sentence, find_facts(book, question, sentence)).get(fact.name)
        given = f"{cue.target}={spell(stated.value if stated else None)}" if stated or value is None else ""
    else:
        return None
    # Another cue may have read it, and this one would then be untested.
    return given if any(pattern.matches(sentence, names) for pattern in book.ready(cue).patterns) else ""
