"""Live tables: their API, and their pages."""

from judge.web.tables import (
    access,
    api,
    asking,
    club,
    lobby,
    polling,
    question_pages,
    queueing,
    recording,
    screens,
    seating,
    sharing,
)

AREAS = (queueing, api, access, seating, lobby, polling, screens, recording, asking, question_pages, sharing, club)
