"""The page, in a browser. The `visit` fixture fails a test on any console error or request."""

import csv
import json

import pytest

import multiword as mw
from multiword.corpus.building import build_corpus
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document
from multiword.reading.lists.decisions import read_decisions
from multiword.reading.log import Skipped
from multiword.runtime.workers import Workers

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def terms(sample_corpus):
    return mw.extract(sample_corpus, all=True).table


@pytest.fixture(scope="module")
def report(sample_corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    mw.write_report(
        sample_corpus, path, gold=["crude oil", "纳米材料"], compare="c-value", all=True
    )
    return path


def listed(page):
    return page.locator("#table tbody th").all_text_contents()


def current(page):
    return page.text_content("#evidence h2")


def tally(page):
    """How many terms are accepted and rejected."""
    return [int(text.split()[0]) for text in page.locator("#progress span").all_inner_texts()[:2]]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def download(page, button, path):
    with page.expect_download() as started:
        page.click(button)
    started.value.save_as(path)
    return path


def test_a_review_goes_back_into_both_commands(visit, command, samples, tmp_path):
    texts, path = [samples / "en", samples / "zh"], tmp_path / "report.html"
    assert command("report", *texts, "-o", path).returncode == 0
    page = visit(path)
    first = listed(page)
    press(page, "a", "r", "r", "a", "u")
    assert (tally(page), current(page)) == ([1, 2], first[3])
    page.click("[data-rank='6'] [data-decision=reject]")
    page.click("#undo")
    press(page, "End")
    last = current(page)
    page.click("#evidence [data-decision=accept]")
    page.reload()
    assert (tally(page), current(page)) == ([2, 2], last)

    decisions = download(page, "#download", tmp_path / "decisions.csv")
    expected = {first[0]: True, first[1]: False, first[2]: False, last: True}
    assert read_decisions(decisions) == expected
    kept = command("extract", *texts, "--decisions", decisions, "--top", 3, "--format", "txt")
    assert kept.stdout.splitlines() == [first[0], first[3], last]
    ranker = tmp_path / "ranker.json"
    trained = command("train", *texts, "--decisions", decisions, "-o", ranker)
    assert trained.returncode == 0, trained.stderr
    assert json.loads(ranker.read_bytes())["weights"]

    glossary = download(page, "#glossary", tmp_path / "glossary.csv")
    rows = list(csv.DictReader(glossary.read_text("utf-8-sig").splitlines()))
    assert [row["term"] for row in rows] == [first[0], last]
    assert all(row["term"].lower() in row["example"].lower() for row in rows)


def test_search_sort_and_filter(visit, report, terms):
    page = visit(report)
    press(page, "/")
    page.keyboard.type("CRUDE-oil")
    assert "crude oil" in listed(page) and all("crude oil" in t.lower() for t in listed(page))
    assert tally(page) == [0, 0]  # the "R" was typed, not obeyed
    press(page, "Enter", "j")
    assert current(page) == listed(page)[1]
    short = terms.drop_nulls("abbreviation").row(0, named=True)
    page.fill("[name=search]", short["abbreviation"])
    assert short["term"] in listed(page)
    page.fill("[name=search]", "no such thing")
    assert page.text_content("#evidence") == "No term passes the filters."
    page.fill("[name=search]", "")

    for descending in (True, False):
        page.click("[data-sort=count]")
        by_count = terms.sort("count", descending=descending, maintain_order=True)
        assert listed(page)[:20] == by_count["term"][:20].to_list()
    page.click("[data-sort=rank]")
    page.select_option("[name=language]", "zh")
    page.select_option("[name=words]", "2")
    page.fill("[name=count]", "3")
    cut = round(terms["score"][30], 2) + 0.005
    page.fill("[name=score]", str(cut))
    chinese = terms["term"].str.contains(r"\p{Han}")
    passing = chinese & (terms["words"] == 2) & (terms["count"] >= 3) & (terms["score"] >= cut)
    assert listed(page)[:20] == terms["term"].filter(passing)[:20].to_list() != []
    assert page.text_content("#shown") == f"{passing.sum()} of {len(terms):,} terms"
    page.click("#reset")
    page.wait_for_selector("#reset", state="hidden")

    page.select_option("[name=decision]", "none")
    page.click("[data-rank='2'] th")
    press(page, "a", "r")
    assert listed(page)[:2] == terms["term"].gather([0, 3]).to_list()
    assert current(page) == terms["term"][3]


def test_a_term_shows_its_evidence_and_charts_open_terms(visit, report, terms):
    page = visit(report)
    page.fill("[name=search]", "crude oil")
    page.click("#table th[title='crude oil']")
    marked = page.locator("#concordance mark").all_text_contents()
    assert marked and all(text.lower().startswith("crude oil") for text in marked)
    assert all(name.endswith(".txt") for name in page.locator("cite").all_text_contents())
    assert page.locator("#reasons li").count() and page.locator("#places .some").count()
    headings = page.locator("#fit thead th").all_text_contents()
    assert headings[2:] == ["Actual", "Poisson", "ZIB", "G"]
    page.wait_for_selector("#fit svg")
    assert page.locator("#fit .mark-line path").count() == 3
    page.click("#nesting .longer button")
    assert "crude oil" in current(page) != "crude oil"
    page.click("#nesting .shorter button:has(bdi:text-is('crude oil'))")
    assert current(page) == "crude oil"

    page.click("#nesting .longer button")
    page.click("[data-view=methods]")
    page.wait_for_selector("#curves svg")
    assert page.locator("#curves .mark-line path").count() == 2
    page.click("[data-view=overview]")
    for card in ("zipf", "models", "burstiness"):
        page.wait_for_selector(f"#{card} svg")
    points = page.locator("#burstiness .mark-symbol path")
    assert points.count() == terms.n_unique(["count", "documents"])
    points.last.click()  # the best is drawn last, on top
    assert page.is_visible("#evidence") and current(page) == terms["term"][0]
    assert "holds excerpts of the corpus" in page.text_content("footer")


def test_decisions_belong_to_one_report(visit, report, sample_corpus, tmp_path):
    mw.write_report(sample_corpus, tmp_path / "other.html", top=9)
    page, twin = visit(report), visit(report)
    press(page, "a", "a")
    twin.wait_for_selector("#progress :text-is('2 accepted')")
    assert tally(visit(tmp_path / "other.html")) == [0, 0]


def test_a_second_round_keeps_the_first(visit, sample_corpus, tmp_path):
    earlier = tmp_path / "earlier.csv"
    earlier.write_bytes(
        b'term,decision\nCrude oils,accept\nfuel oil,reject\n"\'=a, ""b""",accept\n'
    )
    mw.write_report(sample_corpus, tmp_path / "next.html", decisions=earlier)
    page = visit(tmp_path / "next.html")
    assert tally(page) == [1, 0]
    later = download(page, "#download", tmp_path / "later.csv")
    assert read_decisions(later) == {"crude oil": True, "fuel oil": False, '=a, "b"': True}
    assert b"\"'=a" in later.read_bytes()


def test_markup_shows_as_text_everywhere(visit, tmp_path):
    text = f"The crude oil {MARKUP} is <!--<script> sold. $title and crude oil, &amp; fuel oil."
    documents = [Document(f"{MARKUP}{number}", text) for number in range(2)]
    corpus = mw.Corpus(build_corpus(documents, Tokenizer(), Workers()))
    corpus.log.skipped.append(Skipped(MARKUP + "\udcff", MARKUP))
    report = mw.write_report(corpus, tmp_path / "report.html", title=f"</title>{MARKUP}", all=True)
    page = visit(tmp_path / "report.html")
    assert page.title() == page.text_content("h1") == f"</title>{MARKUP}"
    page.fill("[name=search]", "crude oil")
    page.click("#table th[title='crude oil']")
    for place in ("#concordance .right", "cite", "#places tbody th", "#skipped li"):
        assert MARKUP in page.locator(place).first.text_content()
    page.fill("[name=search]", MARKUP)
    assert page.locator("img").count() == 0 and page.locator("script").count() == 3

    notebook = tmp_path / "notebook.html"
    notebook.write_bytes(b"<meta charset=utf-8>" + report._repr_html_().encode())
    page = visit(notebook)
    frame = page.frame_locator("iframe")
    frame.locator("#evidence [data-decision=accept]").click()
    assert frame.locator("#progress .accept").text_content() == "1 accepted"
    assert frame.locator("h1").text_content() == f"</title>{MARKUP}"
    assert page.locator("img").count() == 0


def test_the_policy_stops_the_page_from_loading_anything(visit, report, tmp_path):
    script = tmp_path / "beside.js"
    script.write_bytes(b"window.loaded = true")
    page = visit(report)
    outcome = page.evaluate(
        """(src) => new Promise((done) => document.body.append(Object.assign(
            document.createElement("script"),
            {src, onload: () => done("loaded"), onerror: () => done("refused")})))""",
        script.as_uri(),
    )
    assert outcome == "refused"
    assert any("Content Security Policy" in str(fault) for fault in visit.faults)
    visit.faults.clear()


def test_it_warns_where_decisions_cannot_be_kept(visit, report):
    visit.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page = visit(report)
    press(page, "a")
    assert tally(page) == [1, 0] and page.is_visible("#unsaved")


def test_single_keys_can_be_turned_off(visit, report):
    page = visit(report)
    press(page, "?")
    page.uncheck("#letters")
    page.click("#help button")
    press(page, "a")
    assert tally(page) == [0, 0] and not page.is_visible("#help")


@pytest.mark.parametrize(
    ("texts", "method", "said"),
    [
        (["It is so.", "So it is."], "combined", "No terms were found"),
        (["Crude oil is sold. Crude oil is bought."], "c-value", "needs two documents"),
    ],
)
def test_small_corpora_on_a_narrow_screen(visit, tmp_path, texts, method, said):
    mw.write_report(texts, tmp_path / "small.html", method=method, gold=["fuel tank"])
    page = visit(tmp_path / "small.html")
    page.set_viewport_size({"width": 360, "height": 700})
    press(page, "j", "a", "n", "u")
    assert said in page.text_content("#evidence")
    for view in ("terms", "overview", "methods"):
        page.click(f"[data-view={view}]")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.wait_for_selector("#curves svg")
