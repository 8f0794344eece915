import html
import re
import shutil
import tracemalloc
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sample_report import MODELS, sample_entry, sample_report

from jumpscope.report.document import Entry, Passage, Report
from jumpscope.report.page import Entries, write_page
from jumpscope.report.page.mathml import to_mathml
from jumpscope.report.page.passages import passage_html

BROWSER_FLAGS = [
    *("--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def page_of(count, folder):
    entries = Entries()
    for number in range(count):
        entries.add(sample_entry(number))
    write_page(sample_report(), entries, folder / "report.html")
    return folder / "report.html"


def prose(text, highlight=""):
    return passage_html(Passage("", text, math=True, highlight=highlight))


def test_a_small_page_is_plain_html_in_which_text_stays_text(tmp_path):
    text = page_of(300, tmp_path).read_text()
    assert all(f"(reply {number}.)" in text for number in range(300))
    assert text.count("<script") == 1
    assert "&lt;script&gt;alert(1)" in text
    assert "\x1b" not in text
    assert "default-src 'none'" in text


def test_an_empty_page_and_half_a_character(tmp_path):
    entries = Entries()
    write_page(Report("Empty", [], []), entries, tmp_path / "a.html")
    entries.add(Entry("\ud83d", {"\0": "\ud83d"}, [Passage("", "$\ud83d$", math=True)]))
    write_page(Report("\ud83d", [], []), entries, tmp_path / "a.html")
    assert r"<h1>\ud83d</h1>" in (tmp_path / "a.html").read_text()


def test_memory_does_not_grow_with_the_entries():
    def peak(count):
        tracemalloc.start()
        entries = Entries()
        for number in range(count):
            entries.add(Entry("", {"id": str(number)}, [Passage("", f"{number} " * 200)]))
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8000) < 1.5 * peak(2000)


@pytest.mark.parametrize(
    "text", ["$x^2$", "$$x^2$$", r"\(x^2\)", "\\[x^2\n\\]", r"\begin{align*}x^2&=1\end{align*}"]
)
def test_each_delimiter(text):
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in prose(f"so {text}.")


@pytest.mark.parametrize(
    "text",
    [
        r"\$x\$ and $5 or $6",
        "$x^$ and $unclosed",
        r"$\href{https://example.org}{x}$",
        r"$\style{position:fixed}{x}$",
        r"$\phantom{not} x$",
        "$50% of x$",
        r"$\newcommand{\a}{\a\a}\a$",
        pytest.param("$" + "{" * 990 + "x" + "}" * 990 + "$", id="deep"),
        pytest.param("$" + r"\sideset{a}{b}{" * 40 + "x" + "}" * 40 + "$", id="doubling"),
        pytest.param(r"\(\[" * 100_000, id="unclosed"),
    ],
)
def test_what_cannot_be_set_safely_is_shown_as_written(text):
    assert prose(text) == text


def test_text_inside_mathematics_stays_text():
    markup = to_mathml(r"\text{<script>&#x3C;b&#x3E;} \color{red} \hspace{999em} \mathbb R")
    root = ElementTree.fromstring(markup)
    assert "".join(root.itertext()) == "<script><b>ℝ"
    assert not any(element.attrib for element in root.iter())


def test_a_highlight_may_cross_mathematics():
    root = ElementTree.fromstring(
        f"<p>{prose('Let $F$ be a field of $p^n$.', 'F$ be a field')}</p>"
    )
    assert root.find("mark/span/math//mi").text == "F"
    assert root.find("mark/code").tail == " be a field"
    assert root.find("span/math//msup") is not None


def test_markdown_bold_is_set_but_arithmetic_is_not():
    assert "<strong>basis</strong>" in prose("a **basis** of $V$", "")
    assert prose("2 ** 3 ** 4", "") == "2 ** 3 ** 4"


pieces = st.sampled_from([*'$${}<>&" x^_', r"\(", r"\)", r"\text{", r"\textbf{", r"\frac", "\\"])


@given(st.lists(pieces, max_size=20).map("".join), st.integers(0, 20), st.integers(0, 20))
def test_markup_is_well_formed_and_keeps_the_source(text, start, length):
    markup = prose(text, text[start : start + length])
    ElementTree.fromstring(f"<p>{markup}</p>")
    assert html.unescape(re.sub(r'<span class="set">.*?</span>|<[^>]*>', "", markup)) == text


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)


@pytest.mark.parametrize("count", [120, 2400])
def test_browsing(browser, tmp_path, count):
    page, events = browser.new_page(viewport={"width": 400, "height": 800}), []
    for event in ("console", "pageerror", "dialog", "request"):
        page.on(event, lambda happened: events.append(happened))
    page.goto(page_of(count, tmp_path).as_uri())

    def titles(matches):
        page.get_by_text(f"{matches:,} of {count:,}", exact=True).wait_for()
        return page.locator(".entry summary b").all_text_contents()

    assert titles(count)[:2] == ["item 0", "item 1"]
    assert page.evaluate("document.documentElement.scrollWidth") == 400
    if count > 1000:
        page.fill("#page", "999")
        page.press("#page", "Enter")
        page.get_by_text(f"item {count - 1}", exact=True).wait_for()
    page.select_option("[data-facet=model]", MODELS[2])
    page.select_option("[data-facet=grade]", "kan")
    assert titles(count // 12)[:2] == ["item 5", "item 17"]
    page.fill("#search", rf"< 1\]  (REPLY {count - 7}.")
    assert titles(1) == [f"item {count - 7}"]
    assert page.locator("mark math").is_visible()
    page.check("#as-written input")
    assert r"Let $F$ be a \textbf{field}" in page.inner_text(".prose")
    page.fill("#search", "mrow")
    assert titles(0) == []
    assert len(events) == 1  # the request for the page itself
