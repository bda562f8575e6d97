"""A book's language, by its text and by what its file says."""

from collections.abc import Sequence

from judge.importing.lines import Line

SAMPLE_LINES = 200
SAMPLE_WIDTH = 500
LEAST_CONFIDENCE = 0.2
TO_OVERRULE = 0.9
SHORTEST_TO_OVERRULE = 500
"""In letters."""


def detect_language(lines: Sequence[Line], declared: str | None = None) -> str | None:
    """A file often declares the language of its author's computer, so enough text in another overrules that."""
    # From all through the book, since its start may be a cover or a notice in another language.
    filled = [line.text for line in lines if line.text]
    sample = "\n".join(text[:SAMPLE_WIDTH] for text in filled[:: len(filled) // SAMPLE_LINES + 1])
    if declared and sum(map(str.isalpha, sample)) < SHORTEST_TO_OVERRULE:
        return declared
    # The model takes 100 MB, so it is loaded for each book and not kept.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    ranked = dict(identifier.rank(sample))
    lang = max(ranked, key=ranked.__getitem__)
    if declared and declared not in ranked:
        return declared
    return str(lang) if ranked[lang] >= (TO_OVERRULE if declared else LEAST_CONFIDENCE) and lang != "zxx" else declared
