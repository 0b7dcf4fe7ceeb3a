import re

import numpy as np
import polars as pl

from multiword.script import HAN, HAN_OR_PUNCTUATION, is_han, language_of


def test_python_polars_and_arrays_agree_on_every_character():
    codes = np.r_[:0xD800, 0xE000:0x41000]
    characters = pl.Series(map(chr, codes.tolist()))
    han = characters.filter(is_han(codes)).to_list()
    assert re.findall(f"[{HAN}]", "".join(characters)) == han
    assert characters.filter(characters.str.contains(f"[{HAN}]")).to_list() == han


def test_punctuation_is_only_in_the_wider_class():
    text = "纳〇𠮷\uf900\u2f00，。Ａ a,é한の"
    assert "".join(c for c in text if is_han(ord(c))) == text[:5]
    assert "".join(re.findall(f"[{HAN_OR_PUNCTUATION}]", text)) == text[:8]


def test_a_term_with_any_chinese_character_is_chinese():
    terms = pl.DataFrame({"term": ["纳米材料", "A股", "𠮷", "crude oil", "ＧＰＵ", "α·β"]})
    languages = terms.select(language_of(pl.col("term")))["term"]
    assert languages.to_list() == ["zh"] * 3 + ["en"] * 3
