"""Books' files and structure."""

from judge.storage.schema.book_files import keep_book_files
from judge.storage.schema.book_structure import structure_books

MIGRATIONS = (keep_book_files, structure_books)
