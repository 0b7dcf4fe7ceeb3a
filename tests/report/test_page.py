"""The page, in a browser. The `visit` fixture fails a test on any console error or request."""

import csv
import json
import re
import shutil
import subprocess

import pytest
from deciding import read_decisions

import multiword as mw
from multiword.corpus.building import build_corpus
from multiword.languages.tokenizer import Tokenizer
from multiword.options.extraction import METHOD_NAMES
from multiword.reading.document import Document
from multiword.reading.lists.decisions import read_review
from multiword.reading.lists.review import Entry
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
    return page.locator("#table tbody bdi").all_text_contents()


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


def rows_of(path):
    """A CSV file's cells, with numbers as numbers, since 1 may be written 1.0."""
    rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    return [[float(c) if re.fullmatch(r"-?\d[\d.e-]*", c) else c for c in row] for row in rows]


def open_term(page, term):
    page.fill("[name=search]", term)
    page.click(f"#table th[title='{term}']")


def same_glossary(page, corpus, folder, **options):
    """Download both files, and check the glossary against `extract`'s. Returns its rows."""
    decisions = download(page, "#download", folder / "decisions.csv")
    mw.extract(corpus, decisions=decisions, accepted_only=True, **options).save(folder / "ours.csv")
    header, *rows = rows_of(download(page, "#glossary", folder / "glossary.csv"))
    assert [header, *rows] == rows_of(folder / "ours.csv")
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def test_a_review_goes_back_into_both_commands(visit, command, samples, sample_corpus, tmp_path):
    path = tmp_path / "report.html"
    assert command("report", samples / "en", samples / "zh", "-o", path).returncode == 0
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

    assert list(same_glossary(page, sample_corpus, tmp_path)) == [first[0], last]
    decisions = tmp_path / "decisions.csv"
    expected = {first[0]: True, first[1]: False, first[2]: False, last: True}
    assert read_decisions(decisions) == expected
    assert list(mw.extract(sample_corpus, decisions=decisions, top=3)) == [first[0], first[3], last]
    assert mw.train(sample_corpus, decisions=decisions).learnt_from == (2, 4)


def test_typed_text_reaches_the_glossary(visit, report, terms, sample_corpus, tmp_path):
    page = visit(report)
    kept, changed, deleted = terms.drop_nulls("definition")[:3].rows(named=True)
    short = terms.drop_nulls("abbreviation")["term"][-1]
    open_term(page, kept["term"])
    assert page.input_value("#definition") == kept["definition"]
    assert page.text_content("#example p").startswith(kept["example"])
    press(page, "t")
    page.keyboard.type("a rude cut")  # each letter but "e" is a shortcut elsewhere
    press(page, "Enter", "u")
    assert (page.input_value("#translation"), tally(page)) == ("", [0, 0])
    page.fill("#translation", " =原油\u3000\n(1) ")
    press(page, "Enter", "a")
    for term, field, text in [
        (changed["term"], "#definition", f'Mine, "quoted" {MARKUP}'),
        (deleted["term"], "#definition", ""),
        (short, "#note", "@ 待查"),
    ]:
        open_term(page, term)
        page.fill(field, text)
        press(page, "Escape", "a")
    open_term(page, "oil demand")
    page.fill("#note", "Ask")
    page.reload()
    assert page.input_value("#note") == "Ask"

    glossary = same_glossary(page, sample_corpus, tmp_path)
    assert glossary[kept["term"]]["translation"] == "'=原油 (1)"
    assert [glossary[row["term"]]["definition"] for row in (kept, changed, deleted)] == [
        kept["definition"],
        f'Mine, "quoted" {MARKUP}',
        "",
    ]
    assert glossary[short]["note"] == "'@ 待查"
    assert read_review(tmp_path / "decisions.csv")["oil demand"] == Entry(note="Ask")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_the_downloads(visit, report, tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    page = visit(report)
    open_term(page, "纳米材料")
    page.fill("#translation", "=1+1")
    page.fill("#note", '繁體𠀀，"引号", é')
    press(page, "Enter", "a")
    names = ("download", "glossary")
    files = [download(page, f"#{name}", tmp_path / f"{name}.csv") for name in names]
    assert all(file.read_bytes().startswith(b"\xef\xbb\xbfterm,") for file in files)
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    # Commas, quotes and no named encoding. Without options, a conversion assumes Windows-1252.
    office += ["--infilter=CSV:44,34,0", "--convert-to", "xlsx", "--outdir", tmp_path]
    subprocess.run([*office, *files], check=True, capture_output=True, timeout=120)
    for name in names:
        header, cells = openpyxl.load_workbook(tmp_path / f"{name}.xlsx").active.values
        row = dict(zip(header, cells, strict=True))
        shown = row["term"], row["translation"], row["note"]
        assert shown == ("纳米材料", "'=1+1", '繁體𠀀，"引号", é')


def test_an_input_method_triggers_no_shortcut(visit, report):
    page = visit(report)
    browser, first = visit.context.new_cdp_session(page), listed(page)

    def key(name):  # as Windows and macOS report the keys that an input method takes
        event = {"type": "rawKeyDown", "key": name, "windowsVirtualKeyCode": 229}
        browser.send("Input.dispatchKeyEvent", event)

    key("a")
    for field in ("#translation", "[name=search]"):
        page.focus(field)
        for end in range(1, 4):
            key("ran"[end - 1])
            composed = {"text": "ran"[:end], "selectionStart": end, "selectionEnd": end}
            browser.send("Input.imeSetComposition", composed)
        press(page, "ArrowDown", "Escape")
        assert listed(page) == first
        browser.send("Input.insertText", {"text": "纳米"})
        key("Enter")
        assert page.input_value(f"{field}:focus") == "纳米"
    assert tally(page) == [0, 0] and listed(page) != first


def test_the_reviewer_chooses_another_translation(visit, samples, tmp_path):
    corpus = mw.Corpus.from_files(samples.with_name("samples-translated"))
    mw.write_report(corpus, tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    open_term(page, "solar panel")
    assert page.input_value("#translation") == "太阳能板"
    marks = page.locator("#translations li:has([data-translation=光伏板]) mark").all_text_contents()
    assert marks[0].lower().startswith("solar panel") and marks[1] == "光伏板"
    page.click("[data-translation=光伏板]")
    assert page.text_content("#translations [aria-pressed=true]") == "光伏板"
    press(page, "a")
    open_term(page, "solar cell")
    press(page, "a")
    glossary = same_glossary(page, corpus, tmp_path)
    chosen = {"solar panel": "光伏板", "solar cell": "太阳能电池"}
    assert {term: row["translation"] for term, row in glossary.items()} == chosen
    assert len(read_review(tmp_path / "decisions.csv")) == 2
    paired = mw.pair(corpus, decisions=tmp_path / "decisions.csv", accepted_only=True).table
    assert dict(paired.select("term", "translation").rows()) == chosen


def test_the_place_survives_links_sorting_filters_and_reloading(visit, report):
    page = visit(report)

    def place():
        fields = [page.input_value(f"[name={name}]") for name in ("search", "words")]
        return current(page), fields, listed(page), page.evaluate("scroller.scrollTop")

    page.select_option("[name=words]", "2")
    open_term(page, "crude oil")
    before = place()
    for go_back in (page.go_back, lambda: page.click("#back")):
        page.click("#nesting .longer button")
        assert place()[1:] == before[1:] and "hidden by the filters" in page.text_content("#about")
        assert page.text_content("#back") == "← Back to crude oil"
        page.click("#reset")
        page.wait_for_selector("#reset", state="hidden")
        go_back()
        page.wait_for_selector("#back", state="hidden")
        assert place() == before

    page.fill("[name=search]", "")
    press(page, "Enter", "End", "k")
    chosen = current(page)
    page.click("[data-sort=term]")
    assert current(page) == chosen and chosen in listed(page)
    page.fill("[name=search]", "no such thing")
    page.fill("[name=search]", "")
    assert current(page) == chosen and chosen in listed(page)
    page.evaluate("scroller.scrollTop += 900; new Promise(requestAnimationFrame)")
    before = place()
    page.reload()
    assert place() == before


def test_each_gesture_makes_one_decision_and_goes_on(visit, report, terms):
    page = visit(report)
    page.click("[name=decision]")
    page.select_option("[name=decision]", "none")
    press(page, "a")
    assert (tally(page), page.input_value("[name=decision]")) == ([1, 0], "none")
    page.focus("[name=decision]")  # as after picking the same choice again
    press(page, "r")
    assert (tally(page), page.input_value("[name=decision]")) == ([1, 1], "none")
    page.dblclick("#term [data-decision=accept]")
    assert (tally(page), current(page)) == ([2, 1], terms["term"][3])
    page.dblclick("[data-rank='4'] [data-decision=reject]")
    assert (tally(page), current(page)) == ([2, 2], terms["term"][4])

    page.select_option("[name=decision]", "")
    page.click("#term [data-decision=accept]")
    assert (tally(page), current(page)) == ([3, 2], terms["term"][5])
    for _ in range(3):
        page.keyboard.down("Enter")  # held, on that button
    page.keyboard.up("Enter")
    assert tally(page) == [4, 2]


def test_decisions_are_offered_back_when_the_file_is_written_again(visit, samples, tmp_path):
    texts = [file.read_text("utf-8") for file in sorted(samples.glob("en/*.txt"))]
    path = tmp_path / "report.html"
    mw.write_report(texts[1:], path, top=30)
    page = visit(path)
    accepted = listed(page)[:20]
    assert not page.is_visible("#waiting")
    press(page, *"a" * 20)
    assert page.text_content("#waiting") == "20 not downloaded"

    mw.write_report(texts, path, top=15)
    page.reload()
    assert tally(page) == [0, 0] and "20 terms" in page.text_content("#offer")
    rejected = current(page)
    press(page, "r")  # what is decided here comes first
    page.click("#bring-back")
    page.reload()
    assert not page.is_visible("#offer") and page.is_visible("#waiting")
    decisions = download(page, "#download", tmp_path / "decisions.csv")
    assert not page.is_visible("#waiting")
    assert list(read_decisions(decisions).values()).count(True) == 20 - (rejected in accepted)
    assert read_decisions(decisions)[rejected] is False

    mw.write_report(["Cold rain fell. Cold rain is wet."], path, all=True)
    page.reload()
    page.click("#start-afresh")
    page.reload()
    assert tally(page) == [0, 0] and not page.is_visible("#offer")


def test_decisions_that_were_kept_by_rank_are_offered_back(visit, sample_corpus, tmp_path):
    path, names = tmp_path / "report.html", ["secret plan", "fuel oil", "Crude-Oil"]
    content = json.dumps({"earlier": {}, "terms": {"term": names}})
    path.write_text(
        '<!DOCTYPE html>\n<html lang="en" data-report="old+1=">'
        f'<script type="application/json" id="content">{content}</script>'
    )
    page = visit(path)
    stored = json.dumps([[1, "accept"], [2, "reject"], [3, "accept"]])
    page.evaluate("(kept) => localStorage.setItem('multiword:old+1=:decisions', kept)", stored)
    for top in (50, 60):
        assert "secret plan" not in mw.write_report(sample_corpus, path, top=top).html
    page.reload()
    assert "leaves out 1 term that" in page.text_content("#offer")
    page.click("#bring-back")
    decisions = read_decisions(download(page, "#download", tmp_path / "decisions.csv"))
    assert decisions == {"crude oil": True, "fuel oil": False}


def test_a_longer_chinese_term_is_found_within_its_words(visit, tmp_path):
    texts = ["通货膨胀很严重。通货膨胀率很高。", "通货膨胀率下降了。我们担心通货膨胀。"]
    mw.write_report(texts, tmp_path / "report.html", all=True, min_words=1)
    page = visit(tmp_path / "report.html")
    open_term(page, "通货膨胀")
    assert "通货膨胀率" in page.locator("#nesting .longer bdi").all_text_contents()


def test_narrow_windows_and_phones(visit, report, terms):
    page = visit(report)
    for width, descending in [(1100, True), (840, False), (360, True)]:
        page.set_viewport_size({"width": width, "height": 700})
        page.click("[data-sort=documents]")
        in_order = terms.sort("documents", descending=descending, maintain_order=True)
        assert current(page) == in_order["term"][0]
        assert page.is_visible("[aria-current=true] > :nth-child(5)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    tick, cross = (
        mark.bounding_box() for mark in page.locator("tr[aria-current=true] button").all()
    )
    assert min(tick["width"], tick["height"], cross["width"]) >= 44
    assert tick["x"] + tick["width"] + 8 <= cross["x"] <= 360 - cross["width"]
    page.evaluate("scrollTo(0, 900)")
    assert 0 < page.locator("#next").bounding_box()["y"] <= 700 - 44
    page.click("#next")
    assert (current(page), tally(page)) == (in_order["term"][1], [0, 0])


def test_a_short_list_says_that_it_is_cut_and_when_it_is_done(
    visit, terms, sample_corpus, tmp_path
):
    mw.write_report(sample_corpus, tmp_path / "油 oil.html", top=3)
    page = visit(tmp_path / "油 oil.html")
    page.fill("[name=search]", terms["term"][40])
    assert re.search("cut: .* best 3 of .* larger --top", page.text_content("#message"))
    page.fill("[name=search]", terms["term"][0])
    assert "larger --top" in page.inner_text("#cut")
    page.select_option("[name=decision]", "none")
    press(page, "Enter", "a")
    assert "Clear them to go on" in page.text_content("#message")
    page.fill("[name=search]", "")
    press(page, "Enter", "r", "r")
    assert "The review is finished" in page.text_content("#message")
    for button, name in [
        ("#download", "油 oil-decisions.csv"),
        ("#glossary", "油 oil-glossary.csv"),
    ]:
        with page.expect_download() as started:
            page.click(button)
        assert started.value.suggested_filename == name
    # The command that the page teaches exports nothing that was not seen.
    assert '--decisions "油 oil-decisions.csv" --accepted-only' in page.text_content("#help pre")


def test_each_method_has_its_own_colour(visit, tmp_path):
    texts = ["Crude oil is sold. Crude oil is bought.", "Fuel oil and crude oil are sold."]
    methods = [name for name in METHOD_NAMES if name != "contextual"]  # which needs a download
    mw.write_report(texts, tmp_path / "report.html", gold=["crude oil"], compare=methods)
    page = visit(tmp_path / "report.html")
    page.click("[data-view=methods]")
    page.wait_for_selector("#curves svg")
    keys = page.locator("#curves .role-legend-symbol path")
    colours = keys.evaluate_all("(keys) => keys.map((key) => key.getAttribute('stroke'))")
    assert len(set(colours)) == len(colours) == len(methods)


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
    assert page.inner_text("#evidence").startswith("No listed term passes the filters.")
    page.fill("[name=search]", "")
    page.select_option("[name=kind]", "name")
    assert listed(page)[:9] == terms["term"].filter(terms["kind"] == "name")[:9].to_list() != []
    assert page.text_content("#table .tag") == "name" and " name · " in page.text_content("#about")
    page.select_option("[name=kind]", "")

    for descending in (True, False):
        page.click("[data-sort=count]")
        press(page, "Home")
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
    press(page, "Enter", "Home")
    assert listed(page)[:20] == terms["term"].filter(passing)[:20].to_list() != []
    assert page.text_content("#shown") == f"{passing.sum()} of {len(terms):,} terms"
    page.click("#reset")
    page.wait_for_selector("#reset", state="hidden")

    page.select_option("[name=decision]", "none")
    press(page, "Home")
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
    assert headings[2:] == ["Actual", "Poisson", "Zero-inflated binomial", "Katz's G"]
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
    assert "Zero-inflated binomial" in page.text_content("#models svg")
    assert "Terms at a point" in page.text_content("#burstiness .role-legend")
    points = page.locator("#burstiness .role-mark.mark-symbol path")
    assert points.count() == terms.n_unique(["count", "documents"])
    points.last.click()  # the best is drawn last, on top
    assert page.is_visible("#evidence") and current(page) == terms["term"][0]
    assert "holds excerpts of the corpus" in page.text_content("footer")


def test_tabs_share_a_report_and_the_later_decision_stands(visit, report, sample_corpus, tmp_path):
    mw.write_report(sample_corpus, tmp_path / "other.html", top=9)
    page, twin = visit(report), visit(report, visit.context.new_page())
    press(page, "a", "a")
    twin.wait_for_selector("#progress :text-is('2 accepted')")
    twin.click("[data-rank='2'] [data-decision=reject]")
    page.wait_for_selector("#progress :text-is('1 rejected')")
    press(page, "u")
    assert tally(page) == [1, 1] and "another tab" in page.text_content("#status")
    press(page, "u")
    twin.wait_for_selector("#progress :text-is('0 accepted')")
    assert tally(twin) == [0, 1]
    other = visit(tmp_path / "other.html")
    assert tally(other) == [0, 0] and not other.is_visible("#offer")


def test_a_second_round_shows_and_keeps_the_first(visit, sample_corpus, tmp_path):
    earlier = tmp_path / "earlier.csv"
    earlier.write_text(
        "term,decision,translation,note\nCrude oils,accept,原油,\nfuel oil,reject,,\n"
        'cold winter,reject,,\nwind farm,reject,,\n"\'=a, ""b""",accept,,\n__proto__,,,Ask\n',
        encoding="utf-8",
    )
    options = {"method": "c-value", "top": 5}
    mw.write_report(sample_corpus, tmp_path / "next.html", decisions=earlier, **options)
    page = visit(tmp_path / "next.html")
    assert tally(page) == [2, 3] and not page.is_visible("#waiting")
    page.select_option("[name=decision]", "reject")
    assert listed(page) == ["fuel oil", "cold winter", "wind farm"]
    assert page.locator("#concordance li").count()
    press(page, "a")
    glossary = same_glossary(page, sample_corpus, tmp_path, **options)
    assert list(glossary) == ["crude oil", "fuel oil", '\'=a, "b"']
    assert glossary["crude oil"]["translation"] == "原油"
    later = read_review(tmp_path / "decisions.csv")
    assert later["wind farm"] == later["cold winter"] == Entry(False)
    assert later["__proto__"] == Entry(note="Ask")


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
    assert "<!--<script>" in page.text_content("#concordance .right")
    for place in ("cite", "#example", "#places tbody th", "#skipped li"):
        assert MARKUP in page.locator(place).first.text_content()
    assert "1 piece left out" in page.text_content("#skipped")
    page.fill("#translation", MARKUP)
    page.fill("[name=search]", MARKUP)
    assert page.text_content("#table .translation") == MARKUP
    assert page.locator("img").count() == 0 and page.locator("script").count() == 3

    notebook = tmp_path / "notebook.html"
    notebook.write_bytes(b"<meta charset=utf-8>" + report._repr_html_().encode())
    page = visit(notebook)
    frame = page.frame_locator("iframe")
    frame.locator("#evidence [data-decision=accept]").click()
    assert frame.locator("#progress .accept").text_content() == "1 accepted"
    frame.locator("[data-view=overview]").click()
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
    page = visit(report)
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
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
