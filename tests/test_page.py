"""The HTML page, and the same in Jupyter."""

import re
from pathlib import Path

from commands import sds, write_jsonl
from hypothesis import assume, given
from hypothesis import strategies as st
from lxml import html
from made_up import made_up_corpus

from sdslib import summarize
from sdslib.readers import document_from

INPUTS = Path(__file__).parent / "inputs"
NOTES = INPUTS / "plain-text-headings.txt"
MARKUP = 'A <script>alert(1)</script> and </style></title><img src=x onerror="y"> cost $5 &amp; $6.'
TAGS = {"html", "head", "meta", "title", "style", "body", "main", "article", "section", "div"}
TAGS |= {"h1", "h2", "h3", "h4", "p", "bdi", "svg", "path", "ol", "li", "a", "span", "mark"}


def page_of(*arguments):
    result = sds("summarize", *arguments, "--format", "html")
    assert result.out.startswith("<!DOCTYPE html>") and result.out.endswith("</html>\n")
    return html.document_fromstring(result.out)


def test_the_summary_is_marked_in_the_full_text_with_its_headings_and_reasons():
    page = page_of(NOTES, "--sentences", 3)
    (row,) = sds("summarize", NOTES, "--sentences", 3, "--format", "json").rows
    assert page.xpath("//mark/text()") == [" ".join(s["text"].split()) for s in row["sentences"]]
    assert [item.xpath(".//span/text()") for item in page.xpath("//li")] == [
        sentence["why"] for sentence in row["sentences"]
    ]
    assert page.xpath("//h1/text()") == ["Keeping a Compost Heap"]
    assert page.xpath("//h3/text()")[:2] == ["Choosing a Site", "What to Add"]
    (text,) = page.find_class("sds-text")
    assert text.text_content().split()[2:] == NOTES.read_text(encoding="utf-8").split()[4:]


def test_several_documents_make_one_page_whose_links_all_lead_within_it(tmp_path):
    file = write_jsonl(tmp_path / "rows.jsonl", [{"text": ""}, *made_up_corpus(3), {"text": ""}])
    page = page_of(file, "--sentences", 2)
    ids = page.xpath("//@id")
    assert len(page.xpath("//article")) == 3 and len(page.xpath("//style")) == 1
    assert sorted(page.xpath("//@href")) == sorted(f"#{id}" for id in set(ids))
    assert not page.xpath("//@src") and not re.search(r"url\(|@import", page.findtext(".//style"))


def test_markup_stays_text(tmp_path):
    row = {"id": MARKUP, "title": MARKUP, "text": [MARKUP, MARKUP.replace("A ", "One ")]}
    page = page_of(write_jsonl(tmp_path / "row.jsonl", [row]), "--sentences", 1)
    assert {element.tag for element in page.iter()} <= TAGS
    assert page.findtext(".//h1") == page.findtext(".//bdi") == MARKUP
    assert page.findtext("head/title") == f"Summary of {MARKUP}"


@given(st.lists(st.sampled_from([*MARKUP.split(), "Rain", "fell.", " ", " ", "\n", "\n\n", "\r"])))
def test_no_text_is_lost_or_becomes_markup(pieces):
    text = "It was a wet day. " + " ".join(pieces)
    document = document_from(text, title="Given")
    assume(document.sentences)
    page = html.fromstring(summarize(document, ratio=0.5)._repr_html_())
    assert {element.tag for element in page.iter()} <= TAGS
    shown = page.find_class("sds-text")[0].text_content()
    assert "".join(shown.split()) == "Fulltext" + "".join(text.split())


def test_in_jupyter_styles_reach_nothing_else_and_prices_are_not_formulas():
    page = html.document_fromstring(summarize(MARKUP)._repr_html_())
    style = re.sub(r"/\*.*?\*/|:is\(.*?\)", "", page.findtext(".//style"))
    rules = [rule.strip() for rule in re.findall(r"([^{}]+)\{", style)]
    selectors = [one.strip() for rule in rules if rule[0] != "@" for one in rule.split(",")]
    assert selectors and all(selector.startswith(".sds") for selector in selectors)
    assert page.find_class("mathjax_ignore") == page.xpath("//article") != []
