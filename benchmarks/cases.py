"""What `run.py` times. Commands, methods, models and formats come from the product's own lists.

In a command, `{NAME}` is a file of `inputs.py`, `{out}` a fresh path, and the rest `run.py` fills.
"""

from collections.abc import Iterator
from typing import NamedTuple

from inputs import PARAGRAPHS, ROWS

from multiword.cli import multiword
from multiword.distributions import MODELS
from multiword.export.formats import FORMATS
from multiword.extraction.methods import METHODS
from multiword.reading.formats import FORMATS as READERS
from multiword.weighting.schemes import WEIGHTINGS

SIZES = ("page", "tenth", "usual", "generated", "tenfold", "untuned")
HEADLINE = ("combined", "ami", "mi", "variance", "repetition")
MULTIWORD = ("{python}", "-m", "multiword")
CALL = ("{python}", "{calls}")
TEXT = "{text.jsonl}"


class Case(NamedTuple):
    name: str
    """Its first word is its table."""
    command: tuple[str, ...]
    peers: tuple["Case", ...] = ()
    languages: tuple[str, ...] = ("en", "zh")
    sizes: tuple[str, ...] = SIZES


REAL = ("page", "usual", "untuned")
GENSIM = Case("gensim", ("{python}", "{baseline}", "{language}", TEXT, "{out}"), sizes=REAL)
NLTK = Case("NLTK", (*CALL, "nltk", "{language}", TEXT, "{out}"), sizes=REAL)
JATE = Case(
    "JATE", ("{jate}", "{calls}", "jate", TEXT, "{out}"), languages=("en",), sizes=("usual",)
)
PEERS = dict.fromkeys(HEADLINE, (GENSIM,)) | {
    "combined": (GENSIM, JATE),
    "c-value": (JATE,),
    "log-likelihood": (NLTK,),
}

# For each way to use a command: its arguments, and the same work in Python.
USES = {
    "extract --all": (f"{TEXT} --all -o {{out}}.csv", "mw.extract(corpus, all=True)"),
    "extract --explain": (f"{TEXT} --explain -o {{out}}.csv", "mw.extract(corpus, explain=True)"),
    "extract --min-words 1": (
        f"{TEXT} --min-words 1 -o {{out}}.csv",
        "mw.extract(corpus, min_words=1)",
    ),
    "extract --kind": (f"{TEXT} --kind term -o {{out}}.csv", "mw.extract(corpus, kind='term')"),
    "extract --new-words": (
        f"{TEXT} --new-words -o {{out}}.csv",
        "mw.extract(corpus, new_words=True)",
    ),
    "extract --per-document": (
        f"{TEXT} --per-document 10 -o {{out}}.csv",
        "mw.key_terms(corpus, mw.extract(corpus))",
    ),
    "evaluate": ("{ranked.txt} --gold {gold.txt}", "mw.evaluate(ranked, gold)"),
    "evaluate --match approximate": (
        "{ranked.txt} --gold {gold.txt} --match approximate",
        "mw.evaluate(ranked, gold, 'approximate')",
    ),
    "train": (f"{TEXT} --gold {{gold.txt}} -o {{out}}.json", "mw.train(corpus, gold)"),
    "fit": (f"{TEXT} -o {{out}}.csv", "mw.fit(corpus).table"),
    "fit --held-out": (f"{TEXT} --held-out -o {{out}}.csv", "mw.fit(corpus).held_out()"),
    "compare": ("{grouped.jsonl} --by part -o {out}.csv", "mw.compare(corpus, 'part')"),
    "kwic": (f"{TEXT} --terms {{phrase.txt}} -o {{out}}.csv", "corpus.concordance(phrase)"),
    "annotate": (
        f"{TEXT} --terms {{terms.txt}} -o {{out}}.txt",
        "for one in mw.annotate(corpus, terms): one.tokens",
    ),
    "report": (f"{TEXT} -o {{out}}.html", "mw.write_report(corpus, out + '.html')"),
    "index": (f"{TEXT} -o {{out}}", "mw.Corpus.from_files(text).save(out)"),
}
VARIABLES = {
    "corpus": "{index}",
    "text": TEXT,
    "out": "{out}",
    **{name: f"{{{name}.txt}}" for name in ("ranked", "gold", "terms", "phrase")},
}


def _python(name: str, code: str) -> Case:
    files = [file for variable, file in VARIABLES.items() if variable in code]
    return Case(f"python {name}", (*CALL, "statement", code, *files))


def _extract(name: str, method: str, peers: tuple[Case, ...]) -> Case:
    return Case(name, (*MULTIWORD, "extract", TEXT, "--method", method, "-o", "{out}.csv"), peers)


def _beside(name: str, peer: str, function: str, *more: str) -> Case:
    ours, theirs = ((*CALL, function, side, "{language}", TEXT, *more) for side in ("ours", "peer"))
    rival = Case(f"{peer} {name}", theirs, sizes=("usual", "untuned"))
    return Case(f"features {name}", ours, (rival,))


def headline() -> list[Case]:
    return [_extract(f"command extract {method}", method, (GENSIM,)) for method in HEADLINE]


def cases() -> Iterator[Case]:
    yield Case("command --help", (*MULTIWORD, "--help"), languages=("en",), sizes=("page",))
    for method in (name for name in METHODS if name != "contextual"):  # it needs a download
        yield _extract(f"command extract {method}", method, PEERS.get(method, ()))
        yield _python(f"extract {method}", f"mw.extract(corpus, {method!r})")
    for command in sorted(set(multiword.list_commands(None)) - {"pair"}):  # which has pairs.py
        uses = [use for use in USES if use.split()[0] == command]
        if not uses:
            raise SystemExit(f"Add the command {command} to USES in {__file__}.")
        for use in uses:
            arguments, code = USES[use]
            yield Case(f"command {use}", (*MULTIWORD, command, *arguments.split()))
            yield _python(use, code)
    for model in MODELS:
        yield _python(f"model {model}", f"mw.fit(corpus, terms, models={model!r}).table")
    for name in WEIGHTINGS:
        yield _python(f"weighting {name}", f"mw.key_terms(corpus, terms, weighting={name!r})")

    yield _beside("fit_transform", "scikit-learn", "fit_transform")
    yield _beside("tokens", "gensim", "tokens")
    for size in ("30", "100", "300"):
        yield _beside(f"batch of {size}", "scikit-learn", "batch", size)._replace(sizes=("usual",))

    samples = {name: format.suffixes[0] for name, format in READERS.items()}
    samples |= {"JSON": ".json", "GB18030": "-gb18030.txt", "small files": "-folder"}
    mixed = {"languages": ("mixed",), "sizes": tuple(PARAGRAPHS)}
    for name, ending in samples.items():
        file = f"{{sample{ending}}}"
        loop = Case("loop", (*CALL, "bare_loop", file), **mixed)
        yield Case(f"read {name}", (*CALL, "read", file), (loop,) * (ending == "-folder"), **mixed)
        yield Case(f"read {name}, command", (*MULTIWORD, "index", file, "-o", "{out}"), **mixed)
    for name in FORMATS:
        call = (*CALL, "export", "{table.parquet}", name, "{out}")
        yield Case(f"export {name}", call, languages=("mixed",), sizes=tuple(ROWS))
        command = (*MULTIWORD, "extract", "{index}", "--all", "--format", name, "-o", "{out}")
        yield Case(f"export {name}, command", command)
