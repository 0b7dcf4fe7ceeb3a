"""Find the multi-word terms in Chinese and English documents, and put them to work."""

from importlib import import_module
from typing import TYPE_CHECKING

from multiword import forking as forking  # it must see a fork that comes before any other use
from multiword.errors import InputError

if TYPE_CHECKING:
    from multiword.api.annotate import TermTokenizer as TermTokenizer
    from multiword.api.annotate import annotate as annotate
    from multiword.api.corpus import Corpus as Corpus
    from multiword.api.evaluate import evaluate as evaluate
    from multiword.api.extract import extract as extract
    from multiword.api.fit import fit as fit
    from multiword.api.key_terms import key_terms as key_terms
    from multiword.api.report import write_report as write_report
    from multiword.api.terms import Terms as Terms
    from multiword.api.train import train as train
    from multiword.api.vectorizer import TermVectorizer as TermVectorizer

# Each name is imported on first use, so that `multiword --help` loads neither NumPy nor Polars.
_MODULES = {
    "Corpus": "corpus",
    "Terms": "terms",
    "TermTokenizer": "annotate",
    "TermVectorizer": "vectorizer",
    "annotate": "annotate",
    "evaluate": "evaluate",
    "extract": "extract",
    "fit": "fit",
    "key_terms": "key_terms",
    "train": "train",
    "write_report": "report",
}
__all__ = ["InputError", *_MODULES]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'multiword' has no attribute '{name}'")
    return getattr(import_module(f"multiword.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
