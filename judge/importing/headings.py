"""Recognises headings and their printed numbers."""

import re
import unicodedata

from judge.importing.lines import STEP

LONGEST_HEADING = 70

DIVISIONS = {
    "part": ("部編", r"parte?|partie|teil|t[ií]tulo"),
    "chapter": ("章", r"cap[ií]tulo|cap[ií]tol|capitolo|chapter|chapitre|kapitel"),
    "section": ("節", r"secci[oó]n|section|sezione|abschnitt"),
    "article": ("条", r"art[ií]culo|article|artikel|articolo|artigo|art\.|regla|rule|§"),
}
"""What a number may be the number of, the largest first, with its Japanese counters and its words."""
COUNTERS = "".join(counters for counters, _ in DIVISIONS.values())
DIVISION_WORDS = "|".join(words for _, words in DIVISIONS.values())

KANJI_DIGITS = "一二三四五六七八九"
COUNT = rf"\d{{1,4}}|[{KANJI_DIGITS}]?十[{KANJI_DIGITS}]?|[{KANJI_DIGITS}]"
ROMAN = r"(?-i:(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])|[Ⅰ-Ⅻ])"
DOTTED = r"(?:(?-i:[A-Z])[.-]?)?\d{1,6}(?:[.．]\d{1,6}){1,7}[a-z]?|(?-i:[A-Z])\.\d{1,3}"
HYPHENATED = r"(?![0０])\d{1,3}(?:[-‐－−](?![0０]\d)\d{1,3}){1,7}[a-z]?"
ORDINALS = "primer segund tercer cuart quint sext s[eé]ptim octav noven d[eé]cim und[eé]cim duod[eé]cim"
CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
SPELLED = [f"{spanish}[oa]|{english}" for spanish, english in zip(ORDINALS.split(), CARDINALS.split(), strict=True)]
IN_LETTERS = rf"(?:(?:d[eé]cimo|vig[eé]simo) ?)?(?:{'|'.join(SPELLED)})|vig[eé]sim[oa]"
IN_JAPANESE = re.compile(rf"第\s*({COUNT})\s*([{COUNTERS}])(?:の([2-9２-９])(?=[\s（(]))?[\s:：.．]*(.*)")
IN_WORDS = re.compile(
    rf"({DIVISION_WORDS})\s*({DOTTED}|\d{{1,4}}(?: bis)?|(?<=\s)(?:{ROMAN}|{IN_LETTERS}))"
    r"(?:\.?[º°])?(?:[\s.:–—-]+|$)(?!\d)(.*)",
    re.I,
)
NUMBERED = re.compile(
    rf"\[?({DOTTED}|{HYPHENATED})[.．):\]]?(?:\s+[–—-]\s+|\s+|(?<=[.．])(?=[A-Z])|(?=[^\x00-\x7f]))([^\s\d].*)"
)
LETTERED = re.compile(rf"({ROMAN}|[A-Z])(?:[.)]-?\s+|．\s*|\s+[–—]\s+|(?<=[Ⅰ-Ⅻ])\s*)(?![A-Z]\.)(\S.*)")
COUNTED = re.compile(r"(\d{1,3})\s+(?!(?i:players?|jugador(?:es)?)\b)([^\s\d].*)")
BRACKETED = re.compile(r"[（(【]([^（()）【】]{1,40})[）)】]\s*(.*)")
CONTENTS_ENTRY = re.compile(r"(?:[.．·・] ?){4}\s*\d{1,4}(?:[-–]\d{1,4})?$|[…‥]\s*\d{1,4}$")
DATE = re.compile(r"\d\d?\.\d\d?\.(?:19|20)\d\d|(?:19|20)\d\d\.\d\d?\.\d\d?")
INITIALS = re.compile(r"(?:\w\.)+")
# What follows a quantity or a reference, but does not start a rule.
RUNS_ON = re.compile(r"[,;:)）」、。%％×倍]|参照|第\d|[人枚個点回](?![一-鿿])|[をのにとではがも](?![ぁ-ゖ])")
SENTENCE_END = tuple(".。,、:;!")


def label(number: str) -> str:
    """`３．１` is 3.1, `十二` and `décimo segundo` are 12, and `Ⅱ` is II."""
    if len(number) > 2 and re.fullmatch(IN_LETTERS, number, re.I):
        words = [*enumerate(SPELLED, 1), (20, "vig[eé]sim")]
        counts = [count for count, word in words if re.search(word, number, re.I)]
        return str(max(counts) if max(counts) in (11, 12) else sum(counts))
    if number[0] not in KANJI_DIGITS + "十":
        plain = re.sub("[‐−]", "-", unicodedata.normalize("NFKC", number))
        return str(int(plain)) if plain.isdecimal() else plain
    tens, ten, ones = number.rpartition("十")
    return str((KANJI_DIGITS.find(tens) + 1) * 10 * len(ten) + (KANJI_DIGITS.find(ones) + 1 if ones else 0))


def division_named(word: str) -> str:
    """Of a counter or a word in `DIVISIONS`."""
    return next(
        name for name, (counters, words) in DIVISIONS.items() if word in counters or re.fullmatch(words, word, re.I)
    )


def division(heading: str) -> str:
    """What the heading's number is the number of, if it says."""
    if found := IN_JAPANESE.fullmatch(heading):
        return division_named(found[2])
    found = IN_WORDS.fullmatch(heading)
    return division_named(found[1]) if found else ""


def is_compound(number: str) -> bool:
    """It has several levels, as 4.2 and 1-2-1 have."""
    return "." in number or "-" in number


def is_within(number: str, above: str) -> bool:
    """4.2.1, 4.2b and a wargame's 4.21 are all within 4.2, which is within 4 and 4.0."""
    stem = above.removesuffix(".0")
    rest = number.removeprefix(stem)
    if not stem or not rest or rest == number or number == above:
        return False
    return rest[0] in ".-" or (is_compound(stem) and (rest.isalpha() or len(rest) == 1))


def is_title(text: str) -> bool:
    if len(text) > LONGEST_HEADING or not any(char.isalpha() for char in text) or is_contents_entry(text):
        return False
    plain = unicodedata.normalize("NFKC", text)
    return not plain.endswith(SENTENCE_END) or bool(INITIALS.fullmatch(plain))


def is_contents_entry(text: str) -> bool:
    return bool(CONTENTS_ENTRY.search(text[-20:]))


def numbered(text: str) -> tuple[str, str] | None:
    """The number and the rest of a line that opens a chapter, an article or a section."""
    if (found := IN_JAPANESE.fullmatch(text)) and not RUNS_ON.match(text, found.end(3 if found[3] else 2)):
        return "-".join(map(label, filter(None, found.group(1, 3)))), found[4] or text
    if (found := IN_WORDS.fullmatch(text)) and not RUNS_ON.match(found[3]) and not found[3][:1].islower():
        return label(found[2]), found[3] or text
    if (found := NUMBERED.fullmatch(text)) and not RUNS_ON.match(found[2]) and not DATE.fullmatch(found[1]):
        return label(found[1]), found[2]
    return None


def number_and_title(heading: str) -> tuple[str, str]:
    """Of what is known to be a heading, where a bare `3.`, `3`, `II.` or `B.` is a number too."""
    if found := numbered(heading):
        bracketed = BRACKETED.fullmatch(found[1])
        return found[0], bracketed[1] if bracketed and not bracketed[2] else found[1]
    if step := STEP.fullmatch(heading):
        return label(step["number"]), step["text"]
    if (counted := COUNTED.fullmatch(heading) or LETTERED.fullmatch(heading)) and not counted[2][0].islower():
        return label(counted[1]), counted[2]
    return "", heading
