import re

import pytest

from multiword.errors import InputError
from multiword.reading.objects import from_spacy


def words(document):
    return " ".join(f"{document.text[start:end]}/{tag}" for start, end, tag in document.words)


def test_ictclas(write, read):
    line = "19980101-01-001-001/m  [中央/n 电视台/n]nt 的/ude1 研究/vn 发展/v 。/wj 安全/an 1/2/m"
    (document,) = read(write("a.txt", line.encode("gbk")))
    assert document.text == "中央电视台的研究发展。\n\n安全1/2"
    assert (
        words(document)
        == "中央/NOUN 电视台/NOUN 的/PART 研究/NOUN 发展/VERB 。/PUNCT 安全/NOUN 1/2/NUM"
    )


def test_penn(write, read):
    (document,) = read(write("a.txt", "The/DT firm/NN 's/POS oil/NN -LRB-/-LRB- crude/JJ )/) ./."))
    assert document.text == "The firm's oil (crude)."
    assert words(document).startswith("The/DET firm/NOUN 's/PART oil/NOUN (/PUNCT crude/ADJ")


@pytest.mark.parametrize("text", ["and/or input/output read/write", "km/h m/s\nspeed limit signs"])
def test_slashes_alone_make_no_tags(write, read, text):
    assert read(write("a.txt", text))[0][1:3] == (text, None)


def test_conllu(write, read):
    def row(number, form, tag, misc="_"):
        return f"{number}\t{form}\t_\t{tag}\t_\t_\t_\t_\t_\t{misc}\r\n"

    english = row("1-2", "don't", "_") + row(1, "do", "AUX") + row(2, "n't", "PART")
    english += row(3, "go", "VERB", "SpaceAfter=No") + row("3.1", "x", "X") + row(4, ".", "PUNCT")
    chinese = row(1, "纳米", "NOUN") + row(2, "材料", "NOUN")
    content = f"# newdoc id = one\r\n{english}\r\n{chinese}\r\n# newdoc\r\n{chinese}"
    first, second = read(write("a.conllu", content))
    assert (first.name, first.text) == ("a.conllu#one", "don't go.\n\n纳米材料")
    assert (second.name, words(second)) == ("a.conllu#2", "纳米/NOUN 材料/NOUN")
    with pytest.raises(InputError, match="line 1 has a word with no tag"):
        read(write("b.conllu", row(1, "oil", "_")))


def test_a_treebank_is_rebuilt_as_written(shared, texts):
    path = shared / "data/tagged/en_ewt-ud-test.conllu"
    stated = re.findall("^# text = (.*)", path.read_text(encoding="utf-8"), re.M)
    assert [one.split() for one in texts(path, lines=True)] == [one.split() for one in stated]


def test_spacy():
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    doc = spacy.tokens.Doc(nlp.vocab, ["crude", " ", "oil"], tags=["JJ", "_SP", "NN"])
    assert words(next(from_spacy([doc]))) == "crude/ADJ oil/NOUN"
    with pytest.raises(InputError, match="no part-of-speech tags"):
        list(from_spacy([nlp("crude oil")]))
