"""What TeX does to its source before parsing: comments, verbatim text and the author's macros."""

import re

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY

_UNPARSED = re.compile(
    r"(?P<escape>\\[\\%])"
    r"|(?P<comment>%.*(?:\n[ \t]*+(?!\n))?)"
    r"|(?P<block>\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}"
    r"(?s:.*?)(?:\\end\{(?P=name)\}|\Z))"
    r"|(?P<code>\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[]).*?(?P=mark)"
    r"|\\(?:url|path|lstinline(?:\[[^]\n]*\])?)\{[^}\n]*\})"
    r"|(?P<link>\\href\{[^}\n]*\})"
    r"|(?P<unset>^[ \t]*\\iffalse\b(?s:(?!\\if).)*?\\(?:fi|else)\b)",
    re.M,
)
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide|DeclareRobust)command\*?\s*\{?|[gex]?def)\s*"
    r"\\(?P<name>[A-Za-z@]+)\s*\}?\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^]]*)\])?|(?P<marks>(?:#\d)*))\s*(?=\{)"
    r"|\\(?:re)?newenvironment\*?\s*\{[^}]*\}(?:\s*\[[^]]*\])*"
)
_MACRO = re.compile(r"\\(?:([A-Za-z]+)[ \t]*|.)")
_BRACE = re.compile(r"\\.|[{}]")
_OPTION = re.compile(r"\[([^]]*)\]")
_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|.?)")
_DEPTH = 8
_GROWTH = 20

_Macro = tuple[int, str | None, str]
"""The number of its arguments, the default of the first, and its body."""


def expanded(source: str, known: frozenset[str]) -> str:
    """Macros in `known` keep their usual meaning, however the author has restyled them."""
    source = _UNPARSED.sub(_stand_in, "\n".join(map(str.rstrip, source.splitlines())))
    source, macros = _without_definitions(source)
    macros = {name: macro for name, macro in macros.items() if name not in known}
    limit = _GROWTH * len(source) + 100_000
    for _ in range(_DEPTH if macros else 0):
        source, before = _expand(source, macros, limit), source
        if source == before:
            break
    return source


def _stand_in(found: re.Match[str]) -> str:
    return {"escape": found[0], "block": "\n\n", "code": BOUNDARY}.get(found.lastgroup or "", "")


def _argument(source: str, start: int) -> tuple[str, int]:
    """The group or single token at `start`, and where it ends."""
    token = _TOKEN.match(source, start)
    assert token
    if token[1] != "{":
        return token[1], token.end()
    depth = 0
    for brace in _BRACE.finditer(source, token.start(1)):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return source[token.end() : brace.start()], brace.end()
    opening = " ".join(source[max(start - 20, 0) : start + 30].split())
    raise InputError(f"A brace is never closed, near {opening!r}. Close it.")


def _without_definitions(source: str) -> tuple[str, dict[str, _Macro]]:
    pieces, macros, position = [], {}, 0
    while found := _DEFINITION.search(source, position):
        pieces.append(source[position : found.start()])
        body, position = _argument(source, found.end())
        if not found["name"]:  # an environment, which has a second body
            _, position = _argument(source, position)
        elif "@" not in body:  # such a body is programming
            count = int(found["count"] or len(found["marks"]) // 2)
            macros[found["name"]] = count, found["default"], body
    return "".join([*pieces, source[position:]]), macros


def _expand(source: str, macros: dict[str, _Macro], limit: int) -> str:
    pieces, copied, position, size = [], 0, 0, len(source)
    while found := _MACRO.search(source, position):
        position = found.end()
        if found[1] not in macros:
            continue
        count, default, body = macros[found[1]]
        for number in range(1, count + 1):
            if number == 1 and default is not None:
                option = _OPTION.match(source, position)
                argument, position = (option[1], option.end()) if option else (default, position)
            else:
                argument, position = _argument(source, position)
            if size + body.count(f"#{number}") * len(argument) > limit:
                size = limit + 1
                break
            body = body.replace(f"#{number}", argument)
        if (size := size + len(body)) > limit:
            raise InputError("Its macros expand without end. Read the PDF made from it instead.")
        # TeX drops a space after a macro, but \xspace puts it back and no author wants it gone.
        space = " " if not count and found[0][-1] in " \t" else ""
        pieces += [source[copied : found.start()], body, "{}" * body[-1:].isalpha(), space]
        copied = position
    return "".join([*pieces, source[copied:]])
