"""Random corpora, and their phrases found one token at a time."""

from collections import Counter, defaultdict
from typing import NamedTuple

from hypothesis import strategies as st

from multiword.corpus.building import build_corpus
from multiword.languages.english import words as english
from multiword.languages.tags import FIRST_NOUN, FIRST_WORD, Gap, Tag
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document
from multiword.runtime.workers import Workers

ENGLISH = [
    *["wind turbine", "wind turbines", "Wind Turbine", "wind-turbine", "turbine blade", "WIND"],
    *["degree of freedom", "degrees of freedom", "thermal power", "turbine turbine", "blades"],
    *["of", "the", "large", "test", "tests", "will", "it", "rotates", "quickly", "off-shore"],
]
CHINESE = [
    *[
        "神经网络",
        "神經網絡",
        "纳米材料",
        "支持向量机",
        "网络",
        "模型",
        "材料",
        "网络网络",
        "深度学习",
    ],
    *["的", "在", "提出", "很", "我们", "新", "生态环境", "环境保护", "研究生", "生命", "GPU"],
]
_SIMPLIFIED = str.maketrans("經網絡", "经网络")


@st.composite
def texts(draw):
    """A few documents, drawn from so few pieces that phrases recur."""
    pieces, space, marks = draw(
        st.sampled_from(
            [(ENGLISH, " ", [". The ", ".\n\n", ", "]), (CHINESE, "", ["。", "。", "，"])]
        )
    )
    random = draw(st.randoms(use_true_random=True))
    few = random.sample(pieces, random.randint(2, 8))

    def clause():
        return space.join(random.choices(few, k=random.randint(1, 5))) + random.choice(marks)

    sizes = draw(st.lists(st.integers(0, 8), min_size=1, max_size=4))
    return ["".join(clause() for _ in range(size)) for size in sizes]


def tiny_workers():
    return Workers(shard_characters=20, partition_rows=60, threads=1)


workers = st.sampled_from([Workers, tiny_workers])


def corpus_of(texts, make_workers=Workers):
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    return build_corpus(documents, Tokenizer(), make_workers())


class Token(NamedTuple):
    written: str
    word: tuple[str, ...]
    """Folded. A Chinese word is its characters, since segmentation makes no variant."""
    singular: tuple[str, ...]
    tag: int
    gap: int

    @property
    def han(self):
        return "\u3400" <= self.written[0] <= "\u9fff"


def tokens_of(text):
    found = Tokenizer().tokenize([Document("", text)])
    tokens = []
    for start, end, tag, gap in zip(found.start, found.end, found.tag, found.gap, strict=True):
        written = found.text[start:end]
        word = singular = tuple(written.translate(_SIMPLIFIED))
        if written.isascii():
            word, singular = [(form,) for form in english.forms(written)]
        tokens.append(Token(written, word, singular, int(tag), int(gap)))
    return tokens


def key_of(run):
    """What variants share: the last word and any word before "of" are singular."""
    key = ()
    for token, following in zip(run, [*run[1:], None], strict=True):
        key += token.singular if following is None or following.word == ("of",) else token.word
    return key


def key_of_phrase(phrase):
    return key_of(tokens_of(phrase)[1:-1])


class Occurrence(NamedTuple):
    document: int
    start: int
    end: int
    run: list[Token]

    @property
    def at_noun(self):
        return self.run[-1].tag >= FIRST_NOUN

    @property
    def written(self):
        joints = {Gap.SPACE: " ", Gap.HYPHEN: "-"}
        return "".join(joints.get(token.gap, "") + token.written for token in self.run).strip()

    @property
    def several_words(self):
        if any(token.han for token in self.run):
            return len(self.run) > 2 or (len(self.run) == 2 and len(self.written) > 2)
        return " " in self.written


class SlowCorpus:
    def __init__(self, texts):
        self.documents = [tokens_of(text) for text in texts]
        words = [t for tokens in self.documents for t in tokens if t.tag >= FIRST_WORD]
        self.words = len(words)
        self.word_counts = Counter(token.singular for token in words)
        self.occurrences = defaultdict(list)
        for number, tokens in enumerate(self.documents):
            for start in range(len(tokens)):
                for end in range(start + 1, len(tokens)):
                    if tokens[end - 1].tag < FIRST_WORD or end - start > 8:
                        break
                    if Gap.HYPHEN not in (tokens[start].gap, tokens[end].gap):
                        run = tokens[start:end]
                        self.occurrences[key_of(run)].append(Occurrence(number, start, end, run))

    def count(self, key):
        return len(self.occurrences.get(key, ()))

    def candidates(self, min_count=1, shortest=2, longest=6):
        """The phrases that often enough end in a noun, each with all its occurrences."""
        return {
            key: found
            for key, found in self.occurrences.items()
            if sum(o.at_noun and shortest <= len(o.run) <= longest for o in found) >= min_count
        }

    def listed(self, min_count=1, longest=6):
        candidates = self.candidates(min_count, longest=longest).items()
        return {key: found for key, found in candidates if any(o.several_words for o in found)}

    def sentences(self, document):
        sentences = []
        for token in self.documents[document]:
            if token.tag == Tag.STOP:
                sentences.append([])
            sentences[-1].append(token)
        return sentences


def rows_by_key(table):
    """A table of terms by the slow keys, which must tell its rows apart."""
    rows = table.to_dicts()
    tokens = tokens_of(" ; ".join(row["term"] for row in rows))[1:-1]
    runs = [[]]
    for token in tokens:
        runs.append([]) if token.written == ";" else runs[-1].append(token)
    keyed = {key_of(run): row for run, row in zip(runs, rows, strict=bool(rows))}
    assert len(keyed) == len(rows)
    return keyed
