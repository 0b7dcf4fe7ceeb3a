"""Files to documents, and to lists of terms. Each format's library is imported on first use."""

from multiword.options.input import ReadOptions
from multiword.reading.document import Document, TaggedWord
from multiword.reading.file import Source
from multiword.reading.formats import FORMATS
from multiword.reading.lists.decisions import read_decisions, read_marks
from multiword.reading.lists.terms import read_document_terms, read_terms
from multiword.reading.log import ReadLog, Skipped
from multiword.reading.objects import from_spacy, from_texts
from multiword.reading.read import check_something_read, read_sources
from multiword.reading.sources import count_inputs, find_sources

__all__ = [
    "FORMATS",
    "Document",
    "ReadLog",
    "ReadOptions",
    "Skipped",
    "Source",
    "TaggedWord",
    "check_something_read",
    "count_inputs",
    "find_sources",
    "from_spacy",
    "from_texts",
    "read_decisions",
    "read_document_terms",
    "read_marks",
    "read_sources",
    "read_terms",
]
