"""`judge games new`: a small whole game, for an author to write over."""

from pathlib import Path

from judge.club_games.files import Files
from judge.club_games.reading import require_slug
from judge.desk.languages import identify
from judge.errors import UserError
from judge.storage.user_files import write_bytes

STARTER = Path(__file__).parent / "starter"
EXAMPLE_SLUG = b"lighthouse"


def starter_files(slug: str, tag: str) -> Files:
    """In a language that it has not been written in, its texts are the English ones."""
    require_slug(slug)
    lang, _ = identify(tag)
    written = STARTER / lang.partition("-")[0]
    folders = STARTER / "data", written if written.is_dir() else STARTER / "en"
    return {
        f"{lang}/{slug}/{file.relative_to(folder).as_posix()}": file.read_bytes().replace(
            EXAMPLE_SLUG + b"/", f"{slug}/".encode()
        )
        for folder in folders
        for file in sorted(folder.rglob("*.*"))
    }


def write_starter(folder: Path, slug: str, tag: str) -> list[Path]:
    files = starter_files(slug, tag)
    try:
        is_used = folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir())
    except OSError as error:
        raise UserError("error.file-unwritable", file=folder, detail=error.strerror) from None
    if is_used:
        raise UserError("error.folder-used", folder=folder)
    for path, data in files.items():
        write_bytes(folder / path, data)
    return [folder / path for path in files]
