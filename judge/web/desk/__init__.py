"""The translator's desk."""

from judge.web.desk import books, dashboard, editor, files, inbox, signing_in

AREAS = (signing_in, dashboard, editor, files, books, inbox)
