import json
import logging
import re
import shutil
from pathlib import Path

import pytest
from opencc import OpenCC
from running import invoke

import multiword as mw
from multiword.runtime.workers import Workers

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples-translated"
EN, ZH = ([f.read_text("utf-8") for f in sorted(SAMPLES.glob(f"{s}/*"))] for s in ("en", "zh"))
PARAGRAPHS = list(zip(*("\n".join(side).split("\n\n") for side in (EN, ZH)), strict=True))
GLOSSARY = {
    "bypass diode": "旁路二极管",
    "inverter": "逆变器",
    "cycle life": "循环寿命",
    "open-circuit voltage": "开路电压",
    "power grid": "电网",
}


def paired(source, terms=GLOSSARY, **options):
    table = mw.pair(mw.Corpus.from_files(source), terms, **options).table
    return dict(table.select("term", "translation").rows())


def memory(folder, pairs):
    lines = (json.dumps({"en": en, "zh": zh}) + "\n" for en, zh in pairs)
    (folder / "memory.jsonl").write_text("".join(lines))
    return folder / "memory.jsonl"


def files(folder, texts):
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def corpus():
    return mw.Corpus.from_files(SAMPLES)


@pytest.fixture(scope="module")
def table(corpus):
    return mw.pair(corpus).table


def test_the_terms_are_those_of_extract(corpus, table):
    assert table.columns[:4] == ["term", "translation", "confidence", "count"]
    assert set(table["term"]) == set(mw.extract(corpus, min_words=1, language="en"))
    assert GLOSSARY.items() <= set(table.select("term", "translation").rows())


def test_counts_show_an_inconsistent_translator(table):
    row = table.filter(term="solar panel").row(0, named=True)
    assert (row["translation"], row["count"]) == ("太阳能板", "".join(ZH).count("太阳能板"))
    assert row["alternatives"] == [f"光伏板 ({''.join(ZH).count('光伏板')})"]
    assert row["occurrences"] == "".join(EN).lower().count("solar panel")


def test_examples_are_real_and_hold_the_pair(table):
    for row in table.drop_nulls("translation").iter_rows(named=True):
        english = (SAMPLES.parent / row["source"]).read_text("utf-8")
        assert row["example"] in " ".join(english.split())
        assert row["example_translation"] in " ".join("".join(ZH).split())
        assert row["translation"] in row["example_translation"]


def test_either_direction():
    reverse = {zh: en for en, zh in GLOSSARY.items()}
    assert paired(SAMPLES, [*reverse, "inverter"]) == reverse | {"inverter": "逆变器"}
    assert paired(SAMPLES, None, language="zh")["旁路二极管"] == "bypass diode"


def test_each_listed_term_has_a_row():
    found = paired(SAMPLES, ["wind turbine", "Inverters", "inverter"])
    assert found == {"wind turbine": None, "Inverters": "逆变器", "inverter": "逆变器"}
    assert paired(SAMPLES, []) == {}
    assert paired(SAMPLES, ["wind turbine"]) == {"wind turbine": None}


def test_a_memory_with_untranslated_entries(tmp_path, caplog):
    pairs = [*PARAGRAPHS, ("Not yet translated.", ""), ("The inverter hums.",) * 2]
    with caplog.at_level(logging.INFO, "multiword"):
        assert paired(memory(tmp_path, pairs)) == GLOSSARY
    assert "2 untranslated segments" in caplog.text


@pytest.mark.parametrize("order", [1, -1])
def test_languages_may_alternate(tmp_path, order):
    text = "\n\n".join(side for pair in PARAGRAPHS for side in pair[::order])
    assert paired(files(tmp_path, {"both.txt": text})) == GLOSSARY


def test_two_lone_files_with_a_gap_in_traditional_characters(tmp_path):
    convert = OpenCC("s2t").convert
    chinese = "\n\n".join(zh for _, zh in PARAGRAPHS if "倾角" not in zh)
    files(tmp_path, {"manual.txt": "\n".join(EN), "手冊.txt": convert(chinese)})
    expected = {en: convert(zh) for en, zh in GLOSSARY.items()} | {"tilt angle": None}
    assert paired(tmp_path, expected) == expected


def test_unmatched_and_unrelated_files_are_named(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "samples/en/distillation.txt", tmp_path / "en/alone.txt")
    shutil.copy(ROOT / "samples/en/cracking.txt", tmp_path / "en/odd.txt")
    shutil.copy(ROOT / "samples/zh/anodes.txt", tmp_path / "zh/odd.txt")
    with pytest.warns(UserWarning) as caught:
        assert paired(tmp_path, [*GLOSSARY, "coke"]) == GLOSSARY | {"coke": None}
    unmatched, unrelated = (str(warning.message) for warning in caught)
    assert "en/alone.txt" in unmatched
    assert re.search("no translation.*en/odd.txt with .*zh/odd.txt", unrelated)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (["samples/en"], "all in English"),
        (["samples/zh"], "all in Chinese"),
        (["samples"], "No file could be matched"),
        (["samples/en/cracking.txt", "samples/zh/anodes.txt"], "do not seem to be translations"),
        (["samples-translated/en/panels.txt", "samples-translated/zh/storage.txt"], "do not seem"),
    ],
)
def test_what_is_no_translation_is_refused(inputs, message):
    with pytest.raises(mw.InputError, match=message):
        paired([ROOT / name for name in inputs])


def test_rows_that_have_slipped_are_refused(tmp_path):
    en, zh = zip(*PARAGRAPHS, strict=True)
    with pytest.raises(mw.InputError, match="rows line up"):
        paired(memory(tmp_path, zip(en, zh[2:], strict=False)))


def test_a_passage_without_stops_is_cut():
    texts = [re.sub(r"[.。\n]+", ", ", "".join(side)) for side in (EN, ZH)]
    assert mw.pair(texts, ["inverter"]).table["translation"][0] == "逆变器"


def test_threads_shards_and_spilling_change_nothing(table):
    workers = Workers(threads=3, shard_characters=500)
    workers.store = type(workers.store)(0)
    assert mw.pair(mw.Corpus.from_files(SAMPLES, workers=workers)).table.equals(table)


def test_text_beyond_the_budget_is_refused():
    with pytest.raises(mw.InputError, match="Give more `memory`"):
        mw.pair(mw.Corpus.from_texts(["".join(EN) * 20, "".join(ZH) * 20], memory="1MB"))


def test_reviews_and_exports(tmp_path):
    review = (
        "term,decision,translation\ninverter,accept,变流器\ncycle life,reject,\npower grid,accept,"
    )
    files(tmp_path, {"review.csv": review, "terms.txt": "\n".join(GLOSSARY)})
    found = paired(SAMPLES, decisions=tmp_path / "review.csv", exclude=["bypass diodes"])
    assert found == {"inverter": "变流器", "open-circuit voltage": "开路电压", "power grid": "电网"}
    options = ["--decisions", tmp_path / "review.csv", "--accepted-only", "--format", "omegat"]
    result = invoke(list(map(str, ["pair", SAMPLES, *options, "-o", tmp_path / "glossary.txt"])))
    assert result.exception is None
    lines = (tmp_path / "glossary.txt").read_text("utf-8").splitlines()
    assert sorted(lines) == ["inverter\t变流器", "power grid\t电网"]


def test_options_that_contradict_a_list_are_refused(corpus):
    with pytest.raises(mw.InputError, match="`top` selects terms"):
        mw.pair(corpus, GLOSSARY, top=3)
    with pytest.raises(mw.InputError, match="all in English"):
        mw.pair(corpus, GLOSSARY, language="zh")
