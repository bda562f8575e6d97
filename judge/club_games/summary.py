"""What the commands and the desk say of a game that is checked or about to be added."""

from collections.abc import Iterator

from judge.club_games.checking import Report
from judge.club_games.collection import Proposal
from judge.library.voice import Voice


def checked(voice: Voice, report: Report) -> str:
    game = report.game
    return voice.say(
        "games.checked",
        texts=sum(unit.lang == game.game.source_language for unit in game.entries),
        questions=len(game.table.questions) if game.table else 0,
        paths=report.paths,
        cases=report.cases,
    )


def consequences(voice: Voice, proposal: Proposal) -> Iterator[str]:
    upgrade, added = proposal.upgrade, proposal.game.added
    if upgrade.earlier:
        before = upgrade.earlier.added
        if before.version == added.version:
            yield voice.say("games.same-version", version=added.version)
        else:
            yield voice.say("games.versions", before=before.version, after=added.version)
        if before.author != added.author:
            yield voice.say("games.other-author", before=before.author, after=added.author)
    if upgrade.edits or upgrade.rulings or upgrade.tables:
        yield voice.say("games.kept", edits=upgrade.edits, rulings=upgrade.rulings, tables=upgrade.tables)
    if upgrade.stranded_rulings:
        yield voice.say("games.stranded", count=upgrade.stranded_rulings)
    if upgrade.books and not upgrade.earlier:
        yield voice.say("games.has-books", count=upgrade.books)
