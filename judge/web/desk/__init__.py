"""The translator's desk."""

from judge.web.desk import books, dashboard, editor, files, inbox, intentions, signing_in

AREAS = (signing_in, intentions, dashboard, editor, files, books, inbox)
