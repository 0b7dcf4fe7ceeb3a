"""gettext catalogues, through polib."""

import re
from collections.abc import Iterator
from typing import Any

from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import markup, translations
from multiword.reading.formats.translations import Unit

_NO_LINE_ENDS = dict.fromkeys(map(ord, "\v\f\x85\u2028\u2029"), " ")
"""polib would cut a message at these."""
# %s, %1$d, %(name)s, %1 and {name}. "50% of" and "5%的" hold none.
_PLACEHOLDER = re.compile(
    r"(?<!\d)%(\(\w+\)|\d+\$)?[-+#0]*[\d*]*(\.[\d*]+)?(hh?|ll?|[jzt])?[a-zA-Z]|%\d|\$?\{[\w.:!]*\}"
)
# A Chinese menu item shows its key after it, as in 退出(_X) for "E_xit".
_MENU_KEY = re.compile(r" ?[(（]([_&~])[A-Za-z0-9][)）]")
_WORD_KEY = re.compile(r"(?<= )[_&](?=[A-Za-z]+\b(?!;))")  # Heat _Pump


def read(file: File) -> Iterator[Document]:
    import polib

    # polib would take a text without a line end for the name of a file.
    source = markup.source_text(file).translate(_NO_LINE_ENDS) + "\n"
    with parsing("a gettext catalogue", OSError, ValueError, KeyError, IndexError):
        catalogue = polib.pofile(source, encoding="utf-8")
    codes = [catalogue.metadata.get(name) for name in ("X-Source-Language", "Language")]
    units = (_unit(entry, *codes) for entry in catalogue if not entry.obsolete)
    return translations.documents(file, units)


def _unit(entry: Any, source_code: str | None, target_code: str | None) -> Unit:
    sources = [entry.msgid, entry.msgid_plural]
    # A fuzzy translation was made for some other message.
    targets = [] if entry.fuzzy else [entry.msgstr, *entry.msgstr_plural.values()]
    targets = [text for text in dict.fromkeys(targets) if text not in sources]
    if key := _MENU_KEY.search("".join(targets)):
        sources = [text.replace(key[1], "", 1) for text in sources]
        targets = [_MENU_KEY.sub("", text) for text in targets]
    sources = [_WORD_KEY.sub("", text) for text in sources]
    texts = [(source_code, text) for text in sources] + [(target_code, text) for text in targets]
    return Unit(None, [(code, _PLACEHOLDER.sub(BOUNDARY, text).strip()) for code, text in texts])
