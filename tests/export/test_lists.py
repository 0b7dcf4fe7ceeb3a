import io
import re
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest

import multiword as mw
from multiword.export.output import save, write


def lines_and_notes(table, format):
    stream = io.BytesIO()
    notes = write(table, stream, format)
    return stream.getvalue().decode().splitlines(), notes


def test_txt_is_one_term_a_line(awkward, awkward_as_text):
    assert lines_and_notes(awkward, "txt") == (awkward_as_text, [])


@pytest.mark.filterwarnings("ignore")
def test_jieba_cuts_each_entry_whole(tmp_path):
    jieba = pytest.importorskip("jieba")
    whole = ["锂离子电池材料", "锂离子电池", "电池材料", "X射线衍射", "C++语言", "3-D打印"]
    unmatched = ["crude oil", "I/O接口", "马克·吐温", "β射线", "Ｘ射线", "=SUM(A1)", "电池 100"]
    notes = save(pl.DataFrame({"term": whole + unmatched}), tmp_path / "user.txt", "jieba")
    assert "Left out 7 of 13" in notes[0]
    segmenter = jieba.Tokenizer()
    segmenter.tmp_dir = str(tmp_path)
    assert segmenter.lcut(whole[0]) != whole[:1]
    with (tmp_path / "user.txt").open("rb") as file:
        segmenter.load_userdict(file)
    assert [segmenter.lcut(word) for word in whole] == [[word] for word in whole]


def test_jieba_gets_variants_and_short_words_first():
    table = pl.DataFrame({"term": ["碳纳米管", "纳米管"], "variants": [["碳納米管"], []]})
    assert lines_and_notes(table, "jieba") == (["纳米管", "碳纳米管", "碳納米管"], [])


def test_ik_words_are_folded_and_listed_once():
    table = pl.DataFrame({"term": ["X射线", "crude oil"], "variants": [["Ｘ射线", "X射線"], []]})
    lines, notes = lines_and_notes(table, "ik")
    assert lines == ["x射线", "x射線"]
    assert "Left out 1 of 3" in notes[0]


def test_ik_gets_only_what_it_can_match():
    whole = ["5g基站", "㐀字", "リチウム电池", "리튬"]
    unmatched = ["β-环糊精", "γ射线", "马克·吐温", "Ⅱ型糖尿病", "3-D打印", "I/O接口", "C＋＋语言"]
    lines, notes = lines_and_notes(pl.DataFrame({"term": whole + unmatched}), "ik")
    assert lines == whole
    assert "Left out 7 of 11 written forms: IK cannot match" in notes[0]


def test_synonyms_group_a_terms_forms(terms):
    lines, notes = lines_and_notes(terms, "synonyms")
    assert lines == ["fluid catalytic cracking, FCC", "碳纳米管, 碳納米管, CNT"]
    assert "Left out 1 of 3" in notes[0]


def test_synonyms_escape_solrs_syntax():
    forms = ["#1 fuel oil", "1,3-butadiene", "x => y", "end\\"]
    (line,), _ = lines_and_notes(
        pl.DataFrame({"term": forms[:1], "variants": [forms[1:]]}), "synonyms"
    )
    assert not re.search("^#|=>", re.sub(r"\\.", "_", line))
    parts = re.findall(r"(?:\\.|[^,\\])+", line)
    assert [re.sub(r"\\(.)", r"\1", part).strip() for part in parts] == forms


SYNONYMS = {
    ("crude oil", "Crude Oil", "crude-oil"): None,
    ("5G基站", "5G 基站"): None,
    ("oil price", "Oil Price", "oil prices"): "oil price, oil prices",
    ("rate of return", "rates of return", "ROR"): None,
    ("information technology", "information technologies", "IT"): (
        "information technology, information technologies"
    ),
    ("vitamin A", "retinol"): None,
    ("A股市场", "A股市場"): None,
    ("A&P store", "A&P stores"): None,
    ("IT's budget", "IT budgets"): None,
    ("plus sign", "+"): None,
    ("U.S.A. team", "USA team"): "U.S.A. team, USA team",
    ("A4 sheet", "A4 sheets"): "A4 sheet, A4 sheets",
}


@pytest.fixture
def synonyms():
    return pl.DataFrame([{"term": term, "variants": others} for term, *others in SYNONYMS])


def test_synonyms_are_those_that_lucene_loads_and_tells_apart(synonyms):
    lines, notes = lines_and_notes(synonyms, "synonyms")
    assert lines == list(filter(None, SYNONYMS.values()))
    assert re.match("Left out 2 of 12 terms: .*case", notes[0])
    assert re.match("Left out 11 of 22 other forms: .*stop word.*'rate of return'", notes[1])


def test_lucene_loads_every_synonym_line(synonyms, awkward, tmp_path):
    parts = "core", "analyzers-common"
    jars = [jar for part in parts for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")]
    if len(jars) < len(parts) or not shutil.which("javac"):
        pytest.skip("needs Debian's liblucene8-java and a JDK")
    here, path = Path(__file__).parent, tmp_path / "synonyms.txt"
    found = mw.extract(mw.Corpus.from_files(here.parents[1] / "samples"), all=True).table
    tables = synonyms, awkward.with_columns(abbreviation=pl.lit("XYZ")), found
    lines = [line for table in tables for line in lines_and_notes(table, "synonyms")[0]]
    path.write_text("\n".join([*lines, "rate of return, ROR", "oil, Oil"]), encoding="utf-8")
    command = ["java", "-cp", ":".join(map(str, jars)), here / "LoadSynonyms.java", path]
    faults = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert faults.splitlines() == ["refused: rate of return, ROR", "idle: oil, Oil"]


def test_spacys_ruler_finds_every_form(terms, awkward, awkward_as_text, tmp_path):
    spacy = pytest.importorskip("spacy")

    def found(table, language, text):
        save(table, tmp_path / "patterns.jsonl", "spacy")
        pipeline = spacy.blank(language)
        pipeline.add_pipe("entity_ruler").from_disk(tmp_path / "patterns.jsonl")
        return [(entity.text, entity.ent_id_) for entity in pipeline(text).ents]

    assert found(terms, "en", "FCC means fluid-catalytic cracking.") == [
        ("FCC", "fluid catalytic cracking"),
        ("fluid-catalytic cracking", "fluid catalytic cracking"),
    ]
    assert found(terms, "zh", "多壁碳納米管很轻") == [("碳納米管", "碳纳米管")]
    assert found(awkward, "en", " and ".join(awkward_as_text)) == [(t, t) for t in awkward_as_text]
