"""Live tables: their API, and their pages."""

from judge.web.tables import access, api, lobby, recording, rulings, screens, sharing

AREAS = (api, access, lobby, screens, recording, rulings, sharing)
