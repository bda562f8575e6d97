"""The translator's desk."""

from judge.web.desk import (
    access,
    adding,
    book_passages,
    books,
    club_games,
    club_log,
    club_rulings,
    dashboard,
    doubtful_pages,
    editor,
    history,
    inbox,
    languages,
    translation_files,
)

AREAS = (
    access,
    dashboard,
    adding,
    editor,
    history,
    translation_files,
    books,
    book_passages,
    doubtful_pages,
    languages,
    inbox,
    club_rulings,
    club_log,
    club_games,
)
