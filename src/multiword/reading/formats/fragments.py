"""HTML inside the text of a record. Most records have none, and need no parser."""

import re
from html import unescape
from html.entities import html5

# In lower case unless it closes, since news writes a company's ticker as <P> or <BR>.
_TAG = re.compile(
    r"<(?:/(?i:p|div|span|font|[abiu]|em|strong|su[bp]|h\d|li|[ou]l|t[dhr]|table|code|pre|body"
    r"|html|blockquote|section|article|center|label|small|mark|script|style)>"
    r"|(?:br|p|li|div|img|span|a|font)(?: [\w-]+=[^<>]*)?(?<!<a)\s*/?>|BR ?/>)"
)
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|\w+;)")


def as_shown(text: str) -> str:
    """A record's text without the HTML that it may hold."""
    if "<" in text and _TAG.search(text):
        from multiword.reading.formats.html import text_of_fragment  # slow to import

        return text_of_fragment(text)
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
