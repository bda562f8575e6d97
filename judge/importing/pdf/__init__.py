"""Reads a PDF as it is seen. `book.read_pdf` goes through the stages in order."""
