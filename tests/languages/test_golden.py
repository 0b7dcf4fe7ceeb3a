"""The tokens may change only together with `VERSION`, or saved indexes would keep stale ones.

`golden.txt` is model-written. Give it a line for each new rule, as you raise the version.
Running this file renews `golden.json`, but not under the old version.
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
import pytest

from multiword.built import FOLDER
from multiword.languages import tokenizer
from multiword.languages.chinese import tables as chinese
from multiword.languages.english import tables as english
from multiword.languages.tags import Gap, Shape, Tag
from multiword.reading.document import Document, TaggedWord

TEXT = Path(__file__).with_name("golden.txt")
GOLDEN = TEXT.with_suffix(".json")
RENEW = "run `python tests/languages/test_golden.py`"


def digest(value):
    text = json.dumps(value, sort_keys=True, default=sorted)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def documents():
    texts = TEXT.read_text(encoding="utf-8").split("\n---\n")
    given = [TaggedWord(0, 3, "NOUN"), TaggedWord(3, 4, "VERB"), TaggedWord(4, 8, "NOUN")]
    return [
        *(Document("", text) for text in texts),
        Document("", texts[0].replace("\n", "\r\n")),
        Document("", "A \x1b[32mgreen\x1b[0m word. 看看看着"),
        Document("", "研究生命通货膨胀", given),
    ]


def tokens():
    return tokenizer.Tokenizer(("石墨烯", "循環壽命")).tokenize(documents())


def current():
    found = tokens()
    # Words are numbered in no particular order, so each token is given its word's record.
    columns = {name: found.words[name][found.word] for name in found.words.dtype.names}
    columns |= {"word tag": columns["tag"], "spelling": found.spellings[found.word]}
    columns |= {name: getattr(found, name) for name in ("tag", "gap", "start", "end", "dropped")}
    digests = {name: digest(column.tolist()) for name, column in columns.items()}
    for language, tables in {"Chinese": chinese, "English": english}.items():
        public = {n: table for n, table in vars(tables).items() if n.isupper() and n[0] != "_"}
        digests[f"{language} tables"] = digest(public)
    for name in ("frequencies-en.txt", "frequencies-zh.txt", "lexicon.txt", "links-zh.bin"):
        digests[name] = hashlib.sha256((FOLDER / name).read_bytes()).hexdigest()[:16]
    return {"version": tokenizer.VERSION, "digests": digests}


def objection(stored, now):
    """Why `now` may not replace `stored`, if it may not."""
    if now["version"] != stored["version"]:
        return None
    changed = [name for name, old in stored["digests"].items() if now["digests"].get(name) != old]
    if not changed:
        return None
    return (
        f"The tokens have changed ({', '.join(changed)}), by an edit or by a new release of a "
        "package that the tokenizer uses. If that is meant, raise VERSION in "
        f"src/multiword/languages/tokenizer.py, so that saved indexes are split again, and {RENEW}."
    )


def read_golden():
    return json.loads(GOLDEN.read_text(encoding="utf-8"))


def test_tokens_change_only_with_the_version():
    stored, now = read_golden(), current()
    if message := objection(stored, now):
        pytest.fail(message, pytrace=False)
    assert now == stored, f"The version is new: {RENEW}."


@pytest.mark.parametrize("tables", [chinese, english])
def test_a_new_word_in_a_table_needs_a_new_version(tables, monkeypatch):
    before = current()
    monkeypatch.setitem(tables.CLASSES, "unheard", int(Tag.VAGUE))
    assert "raise VERSION" in objection(before, current())
    monkeypatch.setattr(tokenizer, "VERSION", tokenizer.VERSION + 1)
    assert objection(before, current()) is None


@pytest.mark.parametrize(
    "rule",
    [
        *["join_wrapped", "close_up_chinese", "close_up_english", "keep_addresses_whole"],
        *["keep_formulas_whole", "read_raised", "retag", "retag_chinese", "adopt_tags"],
    ],
)
def test_the_loss_of_a_rule_is_noticed(rule, monkeypatch):
    before = current()
    monkeypatch.setattr(tokenizer, rule, lambda *_: None)
    assert "raise VERSION" in objection(before, current())


def test_the_text_has_every_gap_and_shape():
    found = tokens()
    assert set(found.gap.tolist()) == set(Gap)
    assert np.bitwise_or.reduce(found.words["shape"]) == sum(Shape)


if __name__ == "__main__":
    if refusal := objection(read_golden(), current()):
        sys.exit(refusal)
    GOLDEN.write_text(json.dumps(current(), indent=2) + "\n", encoding="utf-8")
