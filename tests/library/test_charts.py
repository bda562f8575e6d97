"""A chart is drawn from its data wherever its passage is shown."""

import re

import pytest

from judge.games.catalogue import Catalogue
from judge.games.locke.data import CHARTS
from judge.library.content_folder import read_content
from judge.library.snapshot import Library
from judge.library.voice import Voice
from judge.wording.typesetting import typeset

CHART = """passage = "faro/lamp"
dice = 1
columns = ["result", "oil"]
[rows]
1-5 = { result = "burns", oil = 2, hours = 8 }
"6+" = ["out", 0]
"""
MESSAGES = {"chart.wick.burns": "Arde $hours horas", "chart.wick.out": "Se apaga", "chart.wick.column.oil": "Aceite"}


def cells(html):
    rows = re.findall(r"<tr>(.*?)</tr>", html, re.DOTALL)
    return [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row) for row in rows]


def drawn(root, passage="faro/lamp", lang="es"):
    library = Library(read_content(root))
    return typeset(Voice(library, lang), library.entry(passage, lang))


@pytest.fixture
def faro(draft):
    folder = draft.root / "es" / "faro"
    (folder / "charts").mkdir()
    (folder / "charts" / "wick.toml").write_text(CHART)
    catalog = "".join(f'msgid "{key}"\nmsgstr "{text}"\n\n' for key, text in MESSAGES.items())
    (folder / "charts.po").write_text(catalog, encoding="utf-8")
    return draft


def test_a_chart_is_drawn_with_its_numbers_and_sentences(faro):
    assert cells(drawn(faro.root)) == [
        ["1D6", "Resultado", "Aceite"],
        ["1–5", "Arde 8 horas", "2"],
        ["6+", "Se apaga", "0"],
    ]


def test_a_translators_words_stay_text(faro):
    faro.replace("es/faro/charts.po", "Se apaga", "a | **b** [c](faro/lamp) <i> &lt;")
    assert cells(drawn(faro.root))[2] == ["6+", "a | **b** [c](faro/lamp) &lt;i&gt; &amp;lt;", "0"]


@pytest.mark.parametrize(
    ("file", "right", "wrong", "finding"),
    [
        ("charts.po", "chart.wick.out", "chart.wick.off", "faro:chart.wick.out"),
        ("charts/wick.toml", "faro/lamp", "faro/lump", "faro/lump"),
        ("charts/wick.toml", "1-5", "1-4", "una tirada de 5 está en 0 filas"),
    ],
)
def test_the_content_check_finds_a_charts_faults(faro, judge, file, right, wrong, finding):
    faro.replace(f"es/faro/{file}", right, wrong)
    found = judge("content", "check", "--content", faro.root, games=Catalogue()).out
    assert any("wick.toml" in line and finding in line for line in found.splitlines())


@pytest.mark.parametrize("lang", ["ja", "es", "en"])
def test_every_shipped_chart_is_whole_on_its_page_and_in_the_api(client, lang):
    for chart in CHARTS.values():
        page = client.get(f"/rules/{chart.passage}?lang={lang}").text
        table = cells(re.search(r'<table[^>]* class="chart.*?</table>', page, re.DOTALL)[0])
        assert [len(row) for row in table] == [1 + len(chart.columns)] * (1 + len(chart.rows))
        assert not re.search(r"\$|locke:", str(table))
    text = client.get(f"/api/passages/locke/charts/firepower?lang={lang}").json["text"]
    assert "| 6 | 4 | 7 | 11 | 20 |" in text


def test_a_flow_picture_names_the_box_that_it_goes_back_to(draft):
    boxes = "    1. **Uno** a\n    2. **Dos** b\n    3. c\n    4. **Fin** d ↩ 2\n"
    flow = '## Ronda {#faro/round}\n\n!!! flow "Ronda"\n' + boxes
    (draft.root / "es" / "faro" / "round.md").write_text(flow, encoding="utf-8")
    html = drawn(draft.root, "faro/round")
    assert re.findall(r'<li(?: class="(.*?)")?>', html) == ["", "loop-start", "loop", "loop-end"]
    assert "Vuelta a «Dos»" in html and "↩" not in html
