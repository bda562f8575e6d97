"""Live tables: their API, and their pages."""

from judge.web.tables import access, api, lobby, polling, queueing, recording, rulings, screens, seating, sharing

AREAS = (queueing, api, access, seating, lobby, polling, screens, recording, rulings, sharing)
