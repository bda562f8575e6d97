"""Live tables: their API, and their pages."""

from judge.web.tables import access, api, lobby, polling, queueing, recording, rulings, screens, sharing

AREAS = (queueing, api, access, lobby, polling, screens, recording, rulings, sharing)
