"""A corpus's text stays text in tables, passages, verdicts, figures and CSV files."""

import csv
import io

import lxml.html
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sdslib.book import display, pages
from sdslib.book.tables import pack_table, unpack_table

AWKWARD = r"<b>x</b> &amp; $a_$ \(b\) *c* _d_ `e` [f](g) ![h](i) | # ~~j~~ http://k &#36;"
TEXTS = st.lists(st.sampled_from([*AWKWARD.split(), *"$\\*#-+>1.", " "]), min_size=1).map("".join)


def shown(function, *arguments):
    bundles = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(display, "display", lambda bundle, raw: bundles.append(bundle))
        function(*arguments)
    (bundle,) = bundles
    return lxml.html.fromstring(bundle.get("text/html") or pages.markdown(bundle["text/markdown"]))


@given(TEXTS.filter(str.strip))
@example(AWKWARD)
@example("1. one")
@example("    indented")
def test_markdown_shows_the_very_text(text):
    for element, before in [
        (shown(display.note, text), ""),
        (shown(display.verdict, "A", text), "A."),
    ]:
        assert element.text_content().split() == f"{before} {text}".split()
        assert {child.tag for child in element.iter()} <= {"p", "span", "strong"}


def test_tables_and_passages_show_the_very_text():
    table = pd.DataFrame({AWKWARD: [AWKWARD]}, index=pd.Index([AWKWARD], name=AWKWARD))
    passage = shown(display.show_passage, {7: AWKWARD}, AWKWARD, [7])
    for element, times in [(shown(display.show_table, table), 4), (passage, 2)]:
        assert element.text_content().count(AWKWARD) == times
        assert all(text == "$" or "$" not in text for text in element.itertext())
    assert passage.find(".//mark").text_content() == AWKWARD


def test_a_table_shows_rounded_numbers_and_no_row_numbers():
    table = pd.DataFrame({"n": [1200, 3], "gain": [-0.0001, None]})
    cells = [cell.text_content() for cell in shown(display.show_table, table).iter("td")]
    assert cells == ["1,200", "0.000", "3", "–"]


@pytest.mark.filterwarnings("error")
def test_a_figure_takes_any_text_and_wraps_its_title():
    figure, axes = plt.subplots()
    axes.set_xlabel(display.as_label(r"$\nonsense$ 漢字"))
    assert display.show_figure(r"Costs $\nonsense$ " * 9 + "x" * 90).startswith(b"\x89PNG")
    assert 40 < max(map(len, figure.get_suptitle().splitlines())) <= figure.get_figwidth() * 9.5


def test_a_csv_file_holds_no_formula_and_reads_back_the_same():
    labels = ["=1+1", "+a", "-b", "@c", "'=d", "'e", "None", 'f,"g"']
    table = pd.DataFrame({"=name": labels, "gain": -0.25, "count": 3})
    content = pack_table(table)
    rows = list(csv.reader(io.StringIO(content.decode())))
    assert not any(row[0].startswith(tuple("=+-@")) for row in rows)
    assert rows[1][1:] == ["-0.25", "3"]
    pd.testing.assert_frame_equal(unpack_table(content), table)


def test_equations_become_mathml_and_links_lead_to_pages():
    equation = r"\begin{aligned}a &< b\\c &= \log d\end{aligned}"
    source = f"See [two](02_alignment.ipynb).\n\n$$\n{equation}\n$$"
    page = lxml.html.fromstring(pages.markdown(source))
    assert page.find(".//a").get("href") == "02_alignment.html"
    assert len(page.findall(".//mtr")) == 2
    assert page.find(".//math").text_content() == "a<bc=logd"


def test_bars_hug_their_contents_and_function_names_do_not():
    operators = lxml.html.fromstring(pages.markdown(r"$|s| + b \log W$")).iter("mo")
    spaces = {operator.text: operator.get("lspace") for operator in operators}
    assert spaces == {"|": "0", "+": None, "log": "0.15em"}


def test_a_prime_stands_beside_its_letter():
    assert "msup" not in pages.markdown("$s'$")
    assert "msup" in pages.markdown("$s^2$")


def test_a_title_breaks_after_a_clause():
    first, second = (
        "On plos, the median abstract has 244 words,",
        "and most have from 167 to 294 words",
    )
    figure = plt.figure(figsize=(8, 3))
    display.show_figure(f"{first} {second}", figure)
    assert figure.get_suptitle().splitlines() == [first, second]


def test_a_table_has_readable_headings_and_counts():
    table = pd.DataFrame(
        {"f1": [0.5], "f1_low": 0.4, "too_high": pd.Series([np.int64(4172)], dtype=object)}
    )
    element = shown(display.show_table, table)
    assert [cell.text_content() for cell in element.iter("th")] == ["F1", "low", "too_high"]
    assert element.findall(".//td")[-1].text_content() == "4,172"


def test_sentences_with_no_final_stop_do_not_run_together():
    passage = shown(display.show_passage, ["Rain floods town", "He said “go.”", "All left."])
    assert len(passage.findall(".//br")) == 1


def test_a_stop_stays_with_the_symbol_before_it():
    page = lxml.html.fromstring(pages.markdown("Both $a$ and $b$. Next"))
    assert [span.text_content() for span in page.findall(".//span[@style]")] == ["b."]
