"""XLIFF and PO, as translators' tools write them."""

import pytest

from multiword.errors import InputError

VERSION_1 = (
    '<?xml version="1.0"?><xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" '
    'xmlns:mq="MQXliff"><file source-language="en-US" target-language="{}">'
    "<header><note>Job 12</note></header><body><group>{}</group></body></file></xliff>"
)
PLAIN = (
    '<trans-unit id="a"><source>heat <bpt>&lt;b></bpt>pump<ept>&lt;/b></ept></source>'
    '<target state="new"><g id="1">热</g><mrk mtype="x-mq-tc" mq:tctype="del">水</mrk>泵</target>'
    "<alt-trans><source>heat pipe</source><target>热管</target></alt-trans></trans-unit>"
    '<trans-unit id="b"><source>gas</source><target state="new">gas</target></trans-unit>'
    '<trans-unit id="c" translate="no"><source><x id="1"/></source></trans-unit>'
)
SEGMENTED = (
    '<trans-unit id="a"><source>heat pump gas</source><seg-source><g id="1">'
    '<mrk mtype="seg" mid="1">heat pump</mrk></g> <mrk mtype="seg" mid="2">gas</mrk></seg-source>'
    '<target><mrk mtype="seg" mid="1">热<mrk mtype="x-sdl-deleted">水</mrk>泵</mrk>'
    '<mrk mtype="seg" mid="2"/></target></trans-unit>'
)
VERSION_2 = (
    '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="zh-Hans"><file>'
    '<unit id="a"><notes><note>Check</note></notes><originalData><data>&lt;b></data></originalData>'
    '<segment><source>heat <pc id="1">pump</pc></source><target>热泵</target></segment>'
    "<ignorable><source> </source></ignorable>"
    "<segment><source>gas</source><target>gas</target></segment></unit></file></xliff>"
)
CATALOGUE = r"""# A translator's comment
msgid ""
msgstr "Language: zh_CN\n"

#: main.c:12
msgctxt "menu"
msgid "heat "
"p_ump"
msgstr "热泵(_U)"

#, fuzzy
#| msgid "coal gas"
msgid "gas"
msgstr "煤气"

#~ msgid "oil"
#~ msgstr "石油"
"""
FILES = {
    "a.mqxliff": VERSION_1.format("zh-CN", PLAIN),
    "a.xlf": VERSION_1.format("", PLAIN).encode("utf-16"),
    "a.xml": VERSION_1.format("zh-CN", PLAIN),
    "a.sdlxliff": VERSION_1.format("zh-CN", SEGMENTED),
    "a.xliff": VERSION_2,
    "a.po": CATALOGUE,
    "a.txt": CATALOGUE.replace("Language: zh_CN", "").replace("\n", "\r\n"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_translated_and_an_untranslated_unit(write, read, log, name):
    found = read(write(name, FILES[name]))
    sides = [(one.language, one.text) for one in found]
    assert sides == [("en", "heat pump"), ("zh", "热泵"), ("en", "gas")]
    assert found[0].pair == found[1].pair != found[2].pair
    assert len({one.name for one in found}) == 3
    assert not log.skipped


def test_another_language_is_left_out_with_a_word(write, texts, log):
    assert texts(write("a.xlf", VERSION_1.format("ja", PLAIN))) == ["heat pump", "gas"]
    assert [one.name for one in log.skipped] == ["a.xlf, text in ja"]


def test_plurals_and_placeholders(write, texts):
    entry = 'msgid "%d pump"\nmsgid_plural "%(n)s pumps, 5% off"\nmsgstr[0] "{n}台泵"\n'
    assert texts(write("a.po", entry)) == ["\ufffd pump\n\n\ufffd pumps, 5% off", "\ufffd台泵"]


def test_a_catalogue_that_only_names_a_file(write, texts):
    with pytest.raises(InputError, match="gettext"):
        texts(write("b.po", str(write("a.po", CATALOGUE))))


def test_a_number_that_codes_set_off_is_a_citation(write, texts):
    source = "pump<bpt>&lt;sup></bpt>12<ept>&lt;/sup></ept>, valve<g>3,4</g>, CO<g>2</g>"
    unit = f"<trans-unit><source>{source}</source></trans-unit>"
    assert texts(write("a.xlf", VERSION_1.format("zh", unit))) == ["pump¹², valve³,⁴, CO2"]


def test_a_menu_key_does_not_part_a_term(write, texts):
    assert texts(write("a.po", 'msgid "Heat _Pump, R&D"\nmsgstr ""\n')) == ["Heat Pump, R&D"]
