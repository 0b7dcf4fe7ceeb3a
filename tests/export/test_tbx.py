import polars as pl
import pytest
from lxml import etree

from multiword.errors import InputError
from multiword.export.output import save


def tree_of(table, format, tmp_path):
    save(table, tmp_path / "terms.tbx", format)
    return etree.parse(tmp_path / "terms.tbx")


def test_2008_is_valid(terms, awkward, shared, tmp_path):
    dtd = etree.DTD(shared / "data/schemas/TBXcoreStructV02.dtd")
    for table in (terms, awkward, terms.select("term")):
        assert dtd.validate(tree_of(table, "tbx", tmp_path)), dtd.error_log


def test_2019_is_valid(terms, awkward, shared, tmp_path):
    schema = etree.RelaxNG(etree.parse(shared / "data/schemas/TBXcoreStructV03.rng"))
    for table in (terms, awkward, terms.select("term"), terms.clear()):
        assert schema.validate(tree_of(table, "tbx3", tmp_path)), schema.error_log


def test_2008_cannot_be_empty(terms, tmp_path):
    with pytest.raises(InputError, match="tbx3"):
        save(terms.clear(), tmp_path / "terms.tbx")
    assert not list(tmp_path.iterdir())


def test_translate_toolkit_loads_it(terms, tmp_path):
    tbx = pytest.importorskip("translate.storage.tbx")
    save(terms, tmp_path / "terms.tbx")
    store = tbx.tbxfile.parsestring((tmp_path / "terms.tbx").read_bytes())
    assert [unit.source for unit in store.units] == terms["term"].to_list()


@pytest.mark.parametrize("format", ["tbx", "tbx3"])
def test_an_entry_holds_language_forms_example_and_counts(terms, format, tmp_path):
    concepts = tree_of(terms, format, tmp_path).find(".//{*}body")
    assert concepts.xpath("*/*/@xml:lang") == ["en", "zh", "en"]
    assert [list(form.itertext()) for form in concepts[1][0]] == [
        ["碳纳米管", "碳纳米管很轻。", "材料.txt", "count: 7; documents: 3"],
        ["碳納米管", "variant"],
        ["CNT", "abbreviation"],
    ]


@pytest.mark.parametrize("format", ["tbx", "tbx3"])
def test_text_stays_text(awkward, awkward_as_text, format, tmp_path):
    tree = tree_of(awkward, format, tmp_path)
    for tag, each in (("term", 3), ("descrip", 1), ("admin", 1)):
        expected = [text for text in awkward_as_text for _ in range(each)]
        assert [element.text for element in tree.iterfind(f".//{{*}}{tag}")] == expected


@pytest.fixture
def translated(terms):
    return terms.with_columns(
        translation=pl.Series(["流化催化裂化", "carbon <nano> tube", None]),
        definition=pl.Series(["A & B", None, "Oil."]),
        note=pl.Series(["Checked", "查过", None]),
    )


def test_translations_definitions_and_notes_are_valid(translated, shared, tmp_path):
    dtd = etree.DTD(shared / "data/schemas/TBXcoreStructV02.dtd")
    schema = etree.RelaxNG(etree.parse(shared / "data/schemas/TBXcoreStructV03.rng"))
    for table in (translated, translated.select("term", "translation", "count")):
        assert dtd.validate(tree_of(table, "tbx", tmp_path)), dtd.error_log
        assert schema.validate(tree_of(table, "tbx3", tmp_path)), schema.error_log


def test_translate_toolkit_reads_source_and_target(translated, tmp_path):
    tbx = pytest.importorskip("translate.storage.tbx")
    tree = tree_of(translated, "tbx", tmp_path)
    assert tree.xpath("//termEntry/*/@xml:lang") == ["en", "zh", "zh", "en", "en"]
    assert tree.xpath("//termEntry/note/text()") == ["Checked", "查过"]
    units = tbx.tbxfile.parsestring((tmp_path / "terms.tbx").read_bytes()).units
    pairs = translated.select("term", "translation").rows()
    assert [(unit.source, unit.target or None) for unit in units] == pairs
    assert "A & B" in units[0].getnotes("definition")
