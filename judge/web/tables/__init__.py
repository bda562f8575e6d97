"""Live tables: their API, and their pages."""

from judge.web.tables import access, api, lobby, polling, recording, rulings, screens, sharing

AREAS = (api, access, lobby, polling, screens, recording, rulings, sharing)
