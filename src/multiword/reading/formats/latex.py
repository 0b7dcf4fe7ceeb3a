"""LaTeX, parsed by pylatexenc: the prose that it would print."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pylatexenc import latexwalker as nodes
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from multiword.reading.decoding import BOUNDARY, whole_text
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import latex_source, markup
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.formats.raised import raised

_BREAK = "\n\n"
_HEADING = "\n\n{}\n\n"
# The arguments of macros (a star, options in brackets, groups), and what they print, in which {}
# stands for the last argument.
_KINDS = [
    (
        "*[{",
        _HEADING,
        "part chapter section subsection subsubsection paragraph subparagraph title subtitle "
        "author caption keywords abstract frametitle framesubtitle",
    ),
    ("[", _HEADING, "item"),
    ("", _BREAK, "par newpage clearpage maketitle tabularnewline and"),
    ("[{", _BREAK, "bibitem input include subfile includegraphics"),
    ("[{", "{}", "footnote footnotetext thanks marginpar textsuperscript"),
    ("[{{", "{}", "textcolor colorbox foreignlanguage"),
    ("{{{", "{}", "multicolumn resizebox"),
    ("{{", "{}", "scalebox rotatebox raisebox"),
    ("[{[{{", "{}", "multirow"),
    ("[{{", _HEADING, "parbox"),
    ("[{", "{}", "hyperref"),
    (
        "*[[{",
        BOUNDARY,
        "cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite footcite "
        "supercite upcite ref eqref pageref autoref nameref cref Cref ensuremath",
    ),
    (
        "*[{",
        "",
        "label index nocite vspace color documentclass usepackage bibliography bibliographystyle "
        "addbibresource pagestyle thispagestyle pagenumbering hypersetup graphicspath cline "
        "phantom todo",
    ),
    ("[{{", "", "setlength addtolength setcounter addtocounter fontsize rule markboth"),
    ("{{{", "", "addcontentsline definecolor"),
    ("*{", " ", "hspace"),
    ("*[", markup.LINE_BREAK, "\\"),
    ("", markup.LINE_BREAK, "newline linebreak"),
    (
        "",
        "",
        "- / @ xspace protect relax noindent indent centering raggedright hline toprule midrule "
        "bottomrule em it bf sc sf sl tt rm itshape bfseries scshape sffamily ttfamily rmfamily "
        "normalfont selectfont tiny scriptsize footnotesize small normalsize large Large LARGE "
        "huge Huge allowbreak nobreak footnotemark songti heiti kaishu fangsong",
    ),
]
_MACROS = {name: (spec, shown) for spec, shown, names in _KINDS for name in names.split()}
_NOTES = {"footnote", "footnotetext", "thanks", "marginpar"}
_FRONT_MATTER = {"title", "subtitle", "author", "abstract", "keywords"}
_TABLES = {"tabular": "[{", "tabular*": "{[{", "tabularx": "{[{", "longtable": "[{"}
_ENVIRONMENTS = _TABLES | {
    "minipage": "[[[{",
    "wrapfigure": "[{[{",
    "subfigure": "[{",
    "thebibliography": "{",
    "multicols": "{",
    "column": "[{",
    "CJK": "{{",
    "CJK*": "{{",
}
_NO_PROSE = re.compile(
    r"(equation|eqnarray|(fl)?align(at)?|gather|multline|(display)?math|(tikz)?picture)\*?"
)
_SETTINGS = re.compile(r"[!htbpHc]*|fragile|plain|no(item)?sep|resume|.*=.*", re.S)
_SYMBOL = re.compile(r"(\w*?)(?:_(\w+))?(?:\^([\w+,–-]+))?")
_PLAIN = re.compile(r"[^\\{}\[\]$&~%`'!?*\n-]*")
_INCLUDED = re.compile(r"\\(?:input|include|subfile)\s*\{([^}]*)\}")


def read(file: File) -> Iterator[Document]:
    source = latex_source.expanded(whole_text(file), frozenset(_MACROS))
    if file.alone and (included := _INCLUDED.findall(source)):
        names = ", ".join(included[:3]) + ", ..." * (len(included) > 3)
        file.note(f"what {file.name} includes ({names})", "Name the folder to read them too.")
    # An empty comment ends a run of plain text, which pylatexenc copies anew for each word.
    source = source.replace("\n\n", "\n\n%\n")
    with parsing("LaTeX", nodes.LatexWalkerError, RecursionError):
        top = _Walker(source, _context(), tolerant_parsing=True).get_latex_nodes()[0]
        if body := [one for one in top if getattr(one, "environmentname", "") == "document"]:
            top = [one for one in top if _name(one) in _FRONT_MATTER] + body
        prose = _Prose()
        text = _BREAK.join([prose.text(top), *prose.notes])
    paragraphs = (markup.paragraph([one]) for one in re.split(r"\n\s*\n", text))
    return from_paragraphs(file, (one for one in paragraphs if one.strip(BOUNDARY + " ")))


class _Walker(nodes.LatexWalker):  # type: ignore[misc]
    def get_token(self, *args: Any, **options: Any) -> Any:
        """Take plain words in one step, where pylatexenc takes a step for each character."""
        token = super().get_token(*args, **options)
        # Straight after a macro, one letter may be an argument.
        if (
            token.tok == "char"
            and token.arg.isalpha()
            and (token.pre_space or token.arg > "\u2e80")
        ):
            plain = _PLAIN.match(self.s, token.pos)
            assert plain
            token.arg = plain[0].rstrip()
            token.len = len(token.arg)
        return token


@cache
def _context() -> Any:
    context = nodes.get_default_latex_context_db()
    context.add_context_category(
        "prose",
        macros=[MacroSpec(name, spec) for name, (spec, _) in _MACROS.items() if name != "\\"],
        environments=[EnvironmentSpec(name, spec) for name, spec in _ENVIRONMENTS.items()],
        prepend=True,
    )
    context.set_unknown_environment_spec(EnvironmentSpec("", "["))
    return context


def _name(node: Any) -> str:
    return getattr(node, "macroname", "") or getattr(node, "environmentname", "")


def _arguments(node: Any) -> list[Any]:
    return list(node.nodeargd.argnlist or []) if node.nodeargd else []


class _Prose:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self._symbols = LatexNodes2Text()
        self._in_table = False

    def text(self, children: list[Any]) -> str:
        pieces, arguments = [], None
        for node in filter(None, children):
            is_group = isinstance(node, nodes.LatexGroupNode)
            if is_group and arguments is not None:
                # The groups after an unknown macro are its arguments: text, but not one phrase.
                if not arguments:
                    pieces.pop()
                pieces.append(BOUNDARY * bool(arguments and node.nodelist))
                arguments += 1
            pieces.append(self._node(node))
            if not is_group:
                is_unknown = pieces[-1] == BOUNDARY and _name(node) not in ("", *_MACROS)
                arguments = 0 if is_unknown else None
            elif arguments == 1 and not node.nodelist:
                pieces.append(BOUNDARY)
        return "".join(pieces)

    def _node(self, node: Any) -> str:
        if isinstance(node, nodes.LatexCharsNode):
            return str(node.chars)
        if isinstance(node, nodes.LatexGroupNode):
            return self.text(node.nodelist)
        if isinstance(node, nodes.LatexMacroNode):
            return self._macro(node)
        if isinstance(node, nodes.LatexEnvironmentNode):
            return self._environment(node)
        if isinstance(node, nodes.LatexMathNode):
            return self._formula(node)
        if isinstance(node, nodes.LatexSpecialsNode) and node.specials_chars == "&":
            return _BREAK
        return str(self._symbols.node_to_text(node))

    def _macro(self, node: Any) -> str:
        name, arguments = node.macroname, _arguments(node)
        if name == "\\" and self._in_table:
            return _BREAK
        if name not in _MACROS:
            known = self._symbols.latex_context.get_macro_spec(name)
            is_accent = len(name) == 1
            if known and (is_accent or (not arguments and isinstance(known.simplify_repl, str))):
                symbol = str(self._symbols.node_to_text(node))
                return BOUNDARY if name.isalpha() and "%" in symbol else symbol
            return self.text(arguments[-1:]) if arguments else BOUNDARY
        shown = _MACROS[name][1]
        text = shown.format(self.text(arguments[-1:])) if "{}" in shown else shown
        if name in _NOTES:
            self.notes.append(text)
            return ""
        return raised(text) if name == "textsuperscript" else text

    def _environment(self, node: Any) -> str:
        name = node.environmentname
        if _NO_PROSE.fullmatch(name):
            return _BREAK
        titles = ["" if name in _ENVIRONMENTS else self.text(_arguments(node))]
        children = node.nodelist or []
        # A group may be a frame's title, but {\bf ...} only opens the text.
        group = children and isinstance(children[0], nodes.LatexGroupNode)
        if group and not children[0].latex_verbatim().startswith("{\\"):
            titles.append(self.text(children[:1]))
            children = children[1:]
        outer, self._in_table = self._in_table, name in _TABLES
        text = self.text(children)
        self._in_table = outer
        return _BREAK.join(["", *(one for one in titles if not _SETTINGS.fullmatch(one)), text, ""])

    def _formula(self, node: Any) -> str:
        """A lone symbol may be part of a term: $k$-means, $\\chi^2$ test, CO$_2$."""
        source = node.latex_verbatim()
        if re.search(r"\n\s*\n", source):  # no formula, but what follows a stray dollar sign
            return self.text(node.nodelist)
        if node.displaytype == "inline" and len(source) < 30:
            symbol = _SYMBOL.fullmatch(self.text(node.nodelist).strip())
            if symbol:
                return symbol[1] + (symbol[2] or "") + raised(symbol[3] or "")
        return BOUNDARY
