"""The results of `run.py` as Markdown."""

from collections import defaultdict
from typing import Any

from cases import GENSIM, Case

Result = dict[str, Any]
"""`seconds` and `peak` (MB), or else the reason under `skipped` or `failed`."""

GROWTH_LIMIT = 12
HEADLINE_INPUTS = {
    "Reuters": ("en", "usual"),
    "Fudan": ("zh", "usual"),
    "English page": ("en", "page"),
    "Chinese page": ("zh", "page"),
}


def key(case: Case, language: str, size: str) -> str:
    return f"{case.name} ({language}, {size})"


def _cost(result: Result | None) -> str:
    if not result or "seconds" not in result:
        return next(iter(result or [""]))
    seconds = result["seconds"]
    time = f"{1000 * seconds:.2g} ms" if seconds < 0.0995 else f"{seconds:.2f} s"
    return time + (f", {result['peak']:,.0f} MB" if result["peak"] else "")


def _ratio(over: Result | None, under: Result | None) -> float | None:
    if over and under and "seconds" in over and "seconds" in under:
        return over["seconds"] / under["seconds"]
    return None


def _growth(large: Result | None, small: Result | None) -> str:
    if (ratio := _ratio(large, small)) is None:
        return ""
    return f"**{ratio:.1f}x**" if ratio > GROWTH_LIMIT else f"{ratio:.1f}x"


def _markdown(rows: list[dict[str, str]]) -> str:
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row[c] for c in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _notes(results: dict[str, Result]) -> list[str]:
    names = defaultdict(list)
    for name, result in results.items():
        for outcome in result.keys() & {"skipped", "failed"}:
            names[outcome, result[outcome]].append(name)
    return [
        f"{outcome.title()} {which[0]}{f' and {len(which) - 1} more' * (len(which) > 1)}: {reason}"
        for (outcome, reason), which in names.items()
    ]


def headline_table(chosen: list[Case], results: dict[str, Result]) -> str:
    rows = []
    for case in (GENSIM, *chosen):
        row = {"Method": "gensim baseline" if case is GENSIM else f"`{case.name.split()[-1]}`"}
        for title, where in HEADLINE_INPUTS.items():
            ours = results.get(key(case, *where))
            ratio = case is not GENSIM and _ratio(results.get(key(GENSIM, *where)), ours)
            row[title] = (f"**{ratio:.1f}x**: " if ratio else "") + _cost(ours)
        rows.append(row)
    return "\n\n".join([_markdown(rows), *_notes(results)])


def tables(chosen: list[Case], results: dict[str, Result]) -> str:
    groups = defaultdict(list)
    for case in chosen:
        group, _, name = case.name.partition(" ")
        for language in case.languages:
            at = {size: results.get(key(case, language, size)) for size in case.sizes}
            if not any(at.values()):
                continue
            peers = [
                f"{ratio:.2f}x {peer.name.split()[0]} ({size})"
                for peer in case.peers
                for size in case.sizes
                if (ratio := _ratio(results.get(key(peer, language, size)), at[size]))
            ]
            row = {
                group.title(): name,
                "Text": "" if language == "mixed" else language,
                "Page": _cost(at.get("page")),
                "Usual": _cost(at.get("usual")),
                "Growth from a tenth": _growth(at.get("usual"), at.get("tenth")),
                "Tenfold": _cost(at.get("tenfold")),
                "Growth": _growth(
                    at.get("tenfold"), at.get("usual" if language == "mixed" else "generated")
                ),
                "Untuned": _cost(at.get("untuned")),
                "Times as fast as": ", ".join(peers),
            }
            groups[group].append(row)
    return "\n\n".join([*map(_markdown, groups.values()), *_notes(results)])
