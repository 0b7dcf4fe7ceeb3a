"""Putting the template, style, scripts and content together as one file."""

import json
import re
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from multiword.built import read_built
from multiword.options import StrPath

_STYLES = ("base", "list", "evidence", "overview")
_MODULES = (
    *("elements", "content", "storage", "review", "downloads", "charts", "overview", "evidence"),
    *("list", "status", "place", "actions", "main"),
)
"""Each imports only from those before it."""
_LINKS = re.compile(r"^(import [^;]+;\n|export )", re.MULTILINE)
_PAGE = re.compile(r'[^>]*>\s*<html [^>]*data-report="([^"]+)".*?id="content">({[^<]*)', re.DOTALL)


def render(content: dict[str, Any]) -> str:
    """The page. Its policy lets only these two scripts run, and lets nothing be fetched."""
    # With no "<" in it, no text can end the element that holds it.
    data = json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    data = data.replace("<", "\\u003c")
    # An inline module cannot import another, so they are joined into one.
    script = _LINKS.sub("", "\n".join(_source(f"{name}.js") for name in _MODULES))
    style = "\n".join(_source(f"{name}.css") for name in _STYLES)
    library = read_built("vega.js")
    page = Template(_source("template.html")).substitute(
        title=escape(content["title"]),
        identity=_digest(data),
        scripts=" ".join(f"'sha256-{_digest(text)}'" for text in (library, script)),
        style=f"<style>{style}</style>",
        code=(
            f'<script type="application/json" id="content">{data}</script>\n'
            f'<script>{library}</script>\n<script type="module">{script}</script>'
        ),
    )
    return page.encode("utf-8", "replace").decode()  # a file's name may hold lone surrogates


def read_page(path: StrPath) -> tuple[str, dict[str, Any]] | None:
    """The identity and content of the report in a file, if it holds one."""
    with suppress(OSError, ValueError):
        if Path(path).is_file() and (found := _PAGE.match(Path(path).read_text("utf-8"))):
            return found[1], json.loads(found[2])
    return None


def _source(name: str) -> str:
    return files("multiword.report").joinpath("page", name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return b64encode(sha256(text.encode("utf-8", "replace")).digest()).decode()
