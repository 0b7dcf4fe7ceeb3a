"""Find the multi-word terms in Chinese and English documents, and put them to work."""

from importlib import import_module
from typing import TYPE_CHECKING

from multiword.errors import InputError
from multiword.runtime import forking as _forking  # noqa: F401 (it has to see every fork)

if TYPE_CHECKING:
    from multiword.api.annotate import TermTokenizer as TermTokenizer
    from multiword.api.annotate import annotate as annotate
    from multiword.api.compare import compare as compare
    from multiword.api.corpus import Corpus as Corpus
    from multiword.api.corpus import write_index as write_index
    from multiword.api.evaluate import evaluate as evaluate
    from multiword.api.extract import extract as extract
    from multiword.api.fit import fit as fit
    from multiword.api.fits import Fits as Fits
    from multiword.api.key_terms import key_terms as key_terms
    from multiword.api.pair import pair as pair
    from multiword.api.report import write_report as write_report
    from multiword.api.streaming import stream_files as stream_files
    from multiword.api.terms import Terms as Terms
    from multiword.api.train import train as train
    from multiword.integrations.vectorizer import TermVectorizer as TermVectorizer

# Each name is imported on first use, so that `multiword --help` loads neither NumPy nor Polars.
_MODULES = {
    "Corpus": "api.corpus",
    "Fits": "api.fits",
    "Terms": "api.terms",
    "TermTokenizer": "api.annotate",
    "TermVectorizer": "integrations.vectorizer",
    "annotate": "api.annotate",
    "compare": "api.compare",
    "evaluate": "api.evaluate",
    "extract": "api.extract",
    "fit": "api.fit",
    "key_terms": "api.key_terms",
    "pair": "api.pair",
    "stream_files": "api.streaming",
    "train": "api.train",
    "write_index": "api.corpus",
    "write_report": "api.report",
}

__all__ = ["InputError", *_MODULES]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'multiword' has no attribute '{name}'")
    return getattr(import_module(f"multiword.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
