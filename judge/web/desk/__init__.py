"""The translator's desk."""

from judge.web.desk import adding, books, dashboard, editor, files, history, inbox, intentions, languages, signing_in

AREAS = (signing_in, intentions, dashboard, adding, editor, history, files, books, languages, inbox)
