"""Live tables: an append-only log of what was reported, and who may see and add what."""
