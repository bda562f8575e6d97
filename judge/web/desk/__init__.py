"""The translator's desk."""

from judge.web.desk import (
    access,
    adding,
    books,
    club_log,
    club_rulings,
    dashboard,
    editor,
    history,
    inbox,
    languages,
    translation_files,
)

AREAS = (access, dashboard, adding, editor, history, translation_files, books, languages, inbox, club_rulings, club_log)
