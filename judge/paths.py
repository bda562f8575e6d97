"""Where the shipped files and the user's data are."""

from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent


def _shipped(name: str) -> Path:
    """Inside the package when it was installed from a wheel, beside it in a checkout."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


CONTENT = _shipped("content")
TEMPLATES = _shipped("templates")


def default_data_dir() -> Path:
    return platformdirs.user_data_path("judge", appauthor=False)
