"""The translator's desk."""

from judge.web.desk import dashboard, editor, files, inbox, signing_in

AREAS = (signing_in, dashboard, editor, files, inbox)
