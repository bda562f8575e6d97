"""A chart as a Markdown table in a reader's language."""

from judge.checker.charts import Chart, ChartRow
from judge.library.card_figures import figures_on
from judge.library.markup import literal
from judge.library.units import Unit
from judge.library.voice import Voice


def charts_on(voice: Voice, unit: Unit) -> list[str]:
    """Those that a passage's page draws. They are in the language of its text."""
    game = voice.library.games.get(unit.game)
    behind = voice.library.rule_behind
    own_id = unit.id if unit.kind == "faq" else behind(unit.id)
    charts = [chart for chart in game.charts if behind(chart.passage) == own_id] if game else []
    return [_table(Voice(voice.library, unit.lang), unit.game, chart) for chart in charts]


def with_charts(voice: Voice, unit: Unit) -> str:
    """All that the page says, as Markdown."""
    return "\n\n".join(filter(None, [figures_on(voice, unit), *charts_on(voice, unit), unit.text]))


def _table(voice: Voice, game: str, chart: Chart) -> str:
    prefix = f"{game}:chart.{chart.name}"

    def heading(column: str) -> str:
        return literal(voice.say("chart.result") if column == "result" else voice.say(f"{prefix}.column.{column}"))

    def cell(row: ChartRow, column: str) -> str:
        value = row.cells[column]
        if isinstance(value, int):
            return str(value)
        text = literal(voice.say(f"{prefix}.{value}", **row.cells))
        page = voice.library.get(f"{chart.named_under}/{value}", voice.lang) if chart.named_under else None
        return f"**[{literal(page.title)}]({page.id})** {text}" if page else text

    lines = [
        [literal(voice.say("chart.dice", count=chart.dice)), *map(heading, chart.columns)],
        ["---"] * (1 + len(chart.columns)),
        *([_rolls(row), *(cell(row, column) for column in chart.columns)] for row in chart.rows),
    ]
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    caption = voice.optional(f"{prefix}.caption")
    return f"**{literal(caption)}**\n\n{table}" if caption else table


def _rolls(row: ChartRow) -> str:
    if row.last is None:
        return f"{row.first}+"
    return str(row.first) if row.first == row.last else f"{row.first}–{row.last}"
