"""Books' files."""

from judge.storage.schema.book_files import keep_book_files

MIGRATIONS = (keep_book_files,)
