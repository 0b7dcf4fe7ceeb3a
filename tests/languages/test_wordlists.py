"""The built word lists against the packages that they come from."""

import pytest

from multiword import built
from multiword.errors import InputError
from multiword.languages.wordlists import RAREST, brill_lexicon, zipf_frequencies


@pytest.mark.parametrize("language", ["en", "zh"])
def test_frequencies_are_those_of_wordfreq(language):
    wordfreq = pytest.importorskip("wordfreq")
    expected = {
        word: zipf
        for word, share in wordfreq.get_frequency_dict(language, "large").items()
        if (zipf := round(wordfreq.freq_to_zipf(share), 2)) > RAREST
    }
    listed = zipf_frequencies(language)
    words = listed.words()
    assert dict(zip(words, listed.of(words).astype(float).round(2), strict=True)) == expected


def test_tags_are_those_of_textblob():
    lexicon = pytest.importorskip("textblob.en").lexicon
    words = brill_lexicon().words()
    found = dict(zip(words, brill_lexicon().of(words), strict=True))
    assert found == {word: tag for word, tag in lexicon.items() if word >= "a"}


@pytest.mark.parametrize(
    ("listed", "missing"), [(brill_lexicon(), ""), (zipf_frequencies("zh"), 0)]
)
def test_one_word_is_looked_up_as_many_are(listed, missing):
    known = listed.words()[::50]
    unknown = ["", *(f"{word} {word}" for word in known)]
    assert [listed[word] for word in known + unknown] == listed.of(known + unknown).tolist()
    assert missing not in listed.of(known)
    assert set(listed.of(unknown)) == {missing}
    assert not len(listed.of([]))


def test_the_lists_come_with_their_credits():
    text = built.read_built("CREDITS.txt")
    for name in (
        "Robyn Speer",
        "SUBTLEX",
        "CC BY-SA 4.0",
        "Eric Brill",
        "Gimpel",
        "Vega-Lite",
        "jieba",
    ):
        assert name in text


def test_a_tree_that_was_never_built_says_how_to_build_it(monkeypatch, tmp_path):
    monkeypatch.setattr(built, "FOLDER", tmp_path / "bundled")
    with pytest.raises(InputError, match=r"lexicon\.txt is missing.*pip install -e \."):
        built.read_built("lexicon.txt")
