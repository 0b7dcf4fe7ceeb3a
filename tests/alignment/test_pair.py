import json
import logging
import re
import shutil
from pathlib import Path

import pytest
from opencc import OpenCC
from running import invoke

import multiword as mw
from multiword.alignment.bitext import align
from multiword.alignment.documents import match_documents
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


def test_a_memory_may_run_in_both_directions(tmp_path):
    mixed = [pair[:: (-1) ** number] for number, pair in enumerate(PARAGRAPHS)]
    assert align(mw.Corpus.from_files(memory(tmp_path, mixed)).sharded).untranslated == 0


def test_a_tiny_memory_works_only_if_it_is_true(tmp_path):
    en = ["The inverter is too hot.", "Do not open the inverter.", "Each year we test the cable."]
    zh = ["逆变器太热。", "不要打开逆变器。", "我们每年测试电缆。"]
    other = ["原油在常压塔中按沸点分成汽油、煤油和柴油等馏分。", "焦炭", "催化剂随后进入再生器。"]
    assert paired(memory(tmp_path, zip(en, zh, strict=True)), ["inverter"])["inverter"] == "逆变器"
    with pytest.raises(mw.InputError, match="do not seem"):
        paired(memory(tmp_path, zip(en, other, strict=True)), ["inverter"])


def test_a_tab_parts_a_text_from_its_translation():
    text = (
        "Open the file\t打开文件\nSave all changes\t保存所有更改\nDelete the old user\t删除旧用户\n"
        "The file cannot be read\t无法读取文件\nAdd a new user\t添加新用户\n"
    )
    assert align(mw.Corpus.from_texts([text]).sharded).segments.number == 5


def test_strings_may_alternate():
    texts = [side for pair in PARAGRAPHS for side in pair]
    assert mw.pair(texts, ["inverter"]).table["translation"][0] == "逆变器"


def test_a_text_may_end_in_a_translation():
    texts = [f"{EN[0]}\n\nThe inverter", f"{ZH[0]}\n\n逆变器"]
    assert mw.pair(texts, ["inverter"]).table["translation"][0] == "逆变器"


@pytest.mark.parametrize(
    "names",
    [
        "en/source.txt zh/source.txt en/target.txt zh/target.txt",
        "source.en.txt source.zh.txt translation.en.txt translation.zh.txt",
        "annex-c-E.txt annex-c-C.txt annex-e-E.txt annex-e-C.txt",
        "合同英.txt 合同中.txt FAQen.txt FAQzh.txt",
        "a.txt a（中文翻译）.txt b_ＥＮ.txt b_简中.txt",
    ],
)
def test_files_are_matched_by_name(tmp_path, names):
    names = names.split()
    for name, text in zip(names, ["Open it.", "打开它。"] * 2, strict=True):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        files(tmp_path, {name: text})
    found = match_documents(mw.Corpus.from_files([tmp_path / name for name in names]).sharded)
    assert {one.name for one in found.files} == {" with ".join(names[n : n + 2]) for n in (0, 2)}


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
    told = invoke(["report", tmp_path / "memory.jsonl", "-o", tmp_path / "report.html"]).stderr
    assert "shows no translations" in told


def test_empty_input_is_called_so():
    with pytest.raises(mw.InputError, match="no words"):
        mw.pair([""])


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


def test_the_figures_are_those_of_the_reviewed_translation(corpus, tmp_path):
    review = "term,decision,translation\nsolar panel,y,光伏板\ninverter,y,变流器\n电网,y,"
    decisions = files(tmp_path, {"review.csv": review}) / "review.csv"
    table = mw.pair(corpus, decisions=decisions, accepted_only=True).table
    rows = table.rows_by_key("term", named=True, unique=True)
    panel, inverter = rows["solar panel"], rows["inverter"]
    assert (panel["confidence"], panel["count"]) == (None, "".join(ZH).count("光伏板"))
    assert panel["alternatives"] == [f"太阳能板 ({''.join(ZH).count('太阳能板')})"]
    assert "光伏板" in panel["example_translation"]
    assert (inverter["confidence"], inverter["count"], inverter["example"]) == (None, None, None)
    assert "grid" in rows["电网"]["translation"]


def test_options_that_contradict_a_list_are_refused(corpus):
    with pytest.raises(mw.InputError, match="`top` selects terms"):
        mw.pair(corpus, GLOSSARY, top=3)
    with pytest.raises(mw.InputError, match="all in English"):
        mw.pair(corpus, GLOSSARY, language="zh")
