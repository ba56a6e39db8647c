"""Tables of claims whose cells are marked and coloured by their verdicts."""

import html
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pandas as pd

from sdslib.book.display import as_html, show_raw

MARKS = {"holds": "✓", "unclear": "?", "mixed": "±", "fails": "✗"}
COLOURS = {"holds": "#b9dcf2", "unclear": "#e9e9e9", "mixed": "#f6efc8", "fails": "#f8c9a6"}


class Cell(NamedTuple):
    """A line of text over a smaller one. A verdict adds its mark and colour; a hint pops up."""

    text: str = ""
    detail: str = ""
    verdict: str | None = None
    hint: str = ""


def numbers(*values: float) -> list[str]:
    """The values in one style: three decimals for small measures, and fewer for counts.

    >>> numbers(-0.0123), numbers(1, 11.44), numbers(3947.8), numbers(1.0, 0.0, 2.0)
    (['−0.012'], ['1.0', '11.4'], ['3,948'], ['1', '0', '2'])
    """
    size = sorted(map(abs, values))[len(values) // 2]
    whole = all(float(value).is_integer() for value in values)
    digits = 0 if whole or size >= 100 else 3 if size < 2 else 1
    return [f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−") for value in values]


def claim_cell(rows: pd.DataFrame) -> Cell:
    """The estimate and interval of one claim on one corpus."""
    if rows.empty or rows.verdict.iloc[0] == "not applicable":
        return Cell("" if rows.empty else "–")
    row = rows.iloc[0]
    estimate, low, high = numbers(row.estimate, row.low, row.high)
    return Cell(estimate, f"{low} to {high}", row.verdict)


def range_cell(variants: pd.DataFrame) -> Cell:
    """In how many of the variants a claim holds, and the range of their estimates."""
    variants = variants[variants.verdict != "not applicable"]
    if variants.empty:
        return Cell("–")
    held = int((variants.verdict == "holds").sum())
    verdict = "fails" if (variants.verdict == "fails").mean() > 0.5 else "unclear"
    verdict = "holds" if held == len(variants) else "mixed" if held else verdict
    span = " to ".join(numbers(variants.estimate.min(), variants.estimate.max()))
    return Cell(f"{held} of {len(variants)}", span, verdict)


def show_claims(claims: pd.DataFrame) -> None:
    """One row a claim and one column a corpus, with the paper's figure beside them."""
    corpora = list(claims.corpus.unique())
    sizes = claims[claims.claim == claims.claim.iloc[0]].set_index("corpus").documents
    head = [Cell(name, f"{sizes[name]:,} docs" if name in sizes else "") for name in corpora]
    rows: list[str | list[Cell]] = []
    for paper, own in claims[claims.claim.isin(_tested(claims))].groupby("paper"):
        rows.append(f"Paper {paper}")
        for _, same in own.groupby("claim", sort=False):
            first = same.iloc[0]
            cells = [claim_cell(same[same.corpus == name]) for name in corpora]
            rows.append(
                [
                    Cell(first.statement, hint=first.measure),
                    Cell("", str(first.paper_figure)),
                    *cells,
                ]
            )
    _show(
        [Cell(), Cell("Its figure"), *head],
        rows,
        text_columns=2,
    )


def show_measures(claims: pd.DataFrame) -> None:
    """What the number in each row of `show_claims` is, folded away until it is asked for."""
    each = claims[claims.claim.isin(_tested(claims))].drop_duplicates("claim")
    items = "\n".join(
        f"<li><b>{as_html(claim.statement)}</b>: {as_html(claim.measure)}.</li>"
        for claim in each.sort_values("paper", kind="stable").itertuples()
    )
    markup = f"<details><summary>What each number measures</summary><ul>{items}</ul></details>"
    show_raw({"text/html": markup}, "list")


def show_ranges(variants: pd.DataFrame, claims: pd.DataFrame, across: str = "corpus") -> None:
    """One row a claim and one column for each value of `across`, with its variants' outcome."""
    groups = list(variants[across].unique())
    tried = claims[claims.claim.isin(_tested(variants))].drop_duplicates("claim")
    rows: list[str | list[Cell]] = []
    for paper, own in tried.groupby("paper"):
        rows.append(f"Paper {paper}")
        for claim in own.itertuples():
            same = variants[variants.claim == claim.claim]
            cells = [range_cell(same[same[across] == group]) for group in groups]
            rows.append([Cell(claim.statement), *cells])
    _show([Cell(), *map(Cell, groups)], rows, text_columns=1)


def _tested(table: pd.DataFrame) -> pd.Series:
    return table.claim[table.verdict != "not applicable"]


def _show(head: Sequence[Cell], rows: Iterable[str | Sequence[Cell]], text_columns: int) -> None:
    def cell(tag: str, column: int, content: Cell) -> str:
        style, text = "padding:0.25em 0.3em;vertical-align:middle;", as_html(content.text)
        if column < text_columns:
            style += f"text-align:left;min-width:{6 if column else 14}em"
        else:
            style += "text-align:center;white-space:nowrap"
        if content.verdict in MARKS:
            style += f";color:#000;background:{COLOURS[content.verdict]};border:2px solid #fff"
            text = f'<b title="{content.verdict}">{MARKS[content.verdict]}</b> {text}'
        if content.hint:
            text = f'<span title="{html.escape(content.hint)}">{text}</span>'
        detail = content.detail and f"<small>{as_html(content.detail)}</small>"
        return f'<{tag} style="{style}">{"<br>".join(filter(None, [text, detail]))}</{tag}>'

    def line(tag: str, row: str | Sequence[Cell]) -> str:
        if isinstance(row, str):  # Each part of the table opens with the head.
            return line("th", [Cell(row), *head[1:]])
        return f"<tr>{''.join(cell(tag, *item) for item in enumerate(row))}</tr>"

    body = "\n".join(line("td", row) for row in rows)
    markup = f'<div style="overflow-x:auto"><table style="font-size:12px">\n{body}\n</table></div>'
    show_raw({"text/html": markup}, "table")
