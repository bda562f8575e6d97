"""Adding, hiding and removing languages. No step deletes a translation."""

from babel import Locale, UnknownLocaleError
from babel.core import get_locale_identifier, parse_locale

from judge.desk.fields import one_line
from judge.desk.receipts import is_repeat
from judge.errors import UserError
from judge.library.language_tags import same_language
from judge.library.revisions import mark_edited
from judge.library.snapshot import Library
from judge.library.units import Language
from judge.storage.database import DataFile


def added_languages(library: Library) -> list[Language]:
    """Those of the desk's that no release has shipped since."""
    return [language for language in library.edits.languages if library.languages[language.code] is language]


def count_translations(library: Library, code: str) -> int:
    return sum(source.lang != code and library.exact(source.id, code) is not None for source in library.sources())


class Languages:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def add(self, library: Library, tag: str, name: str = "", intention: str = "") -> None:
        """One that was removed comes back with its translations."""
        code, usual_name = identify(tag)
        own_name = one_line(name, "name") or usual_name
        with self._data.write() as db:
            if is_repeat(db, intention):
                return
            if existing := same_language(code, library.languages):
                raise UserError("error.language-exists", language=existing)
            code = same_language(code, [row["code"] for row in db.table("languages").rows]) or code
            db.execute(
                "insert into languages values (?, ?) on conflict (code) do update set name = excluded.name",
                [code, own_name],
            )
            db.execute("delete from withheld_languages where code = ?", [code])
            mark_edited(db)

    def show(self, code: str) -> None:
        self._change("delete from withheld_languages where code = ? and not removed", code)

    def hide(self, code: str) -> None:
        self._change("insert or ignore into withheld_languages values (?, false)", code)

    def remove(self, code: str) -> None:
        self._change("insert or replace into withheld_languages values (?, true)", code)

    def _change(self, sql: str, code: str) -> None:
        with self._data.write() as db:
            if not db.table("languages").count_where("code = ?", [code]):
                raise UserError("error.language-not-added", language=code)
            db.execute(sql, [code])
            mark_edited(db)


def identify(tag: str) -> tuple[str, str]:
    """Its code, with no more subtags than were typed, and its name in itself."""
    try:
        language, region, script, variant, *modifier = parse_locale(tag.strip().replace("-", "_"))
        locale = Locale.parse(get_locale_identifier((language, region, script, variant)))
    except (ValueError, UnknownLocaleError):
        raise UserError("error.language-code", language=tag) from None
    # Babel takes `und` and `C` for English, and drops a region that it does not know.
    if modifier or not locale.display_name or locale.language != language or (region and locale.territory != region):
        raise UserError("error.language-code", language=tag)
    name = locale.display_name
    return get_locale_identifier((language, region, script, variant), sep="-"), name[0].upper() + name[1:]
