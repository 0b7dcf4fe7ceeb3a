"""`multiword index`."""

from typing import Annotated

from multiword.cli.options import Input, described, tell_skipped
from multiword.cli.parsing import Option
from multiword.cli.printing import counted, tell
from multiword.errors import InputError


def index(
    source: Input,
    output: Annotated[str, Option("Folder or URL.", "INDEX", "-o")],
    add: Annotated[bool, Option("Append the documents that the index lacks.")] = False,
    replace: Annotated[bool, Option("Drop its documents that are not in INPUT.")] = False,
) -> None:
    """Split and tag documents once, into an index that every command takes as INPUT."""
    from multiword.api.corpus import Corpus
    from multiword.api.lists import tell_matches

    if output in ("", "-"):
        raise InputError("An index is a folder. Name one with -o.")
    pieces, dictionary, reading = source.find()
    saved, before = reading.save(pieces, dictionary, output, add, replace)
    corpus = Corpus(saved, reading.log)
    tell_skipped(corpus.log)
    tell_matches(saved, source.dictionary, dictionary or ())
    added = f"Added {counted(len(corpus) - before, 'new document')}. " if add else ""
    tell(f"{added}{output} holds {described(corpus)}.")
