import io

import polars as pl
import pytest
from rich.cells import cell_len
from rich.console import Console

from multiword.cli.terminal import show


def shown(table, width=80, **options):
    screen = io.StringIO()
    show(table, console=Console(file=screen, width=width, color_system=None), **options)
    return screen.getvalue().splitlines()


@pytest.mark.parametrize("width", [10, 40, 60, 80, 120, 200])
def test_each_row_is_one_line_that_fits(terms, width):
    lines = shown(terms, width)
    assert len(lines) == 2 + terms.height
    assert max(map(cell_len, lines)) <= width
    assert lines[3].startswith("碳纳米管")


def test_a_narrow_terminal_keeps_terms_and_numbers_whole(terms):
    header, _, first, _, last = shown(terms, 60)
    assert header.split()[:4] == ["term", "score", "count", "documents"]
    assert first.split()[:6] == ["fluid", "catalytic", "cracking", "0.9877", "9", "4"]
    assert "1.230e-200" in last


def test_an_example_is_shown_when_it_is_the_only_long_text(terms):
    assert "碳纳米管很轻。" in shown(terms.select("term", "score", "count", "example"))[3]


def test_text_is_never_markup():
    table = pl.DataFrame({"[b]\x1b": ["[red]oil[/blue] :smile:\x1b]0;x\x07\nend"]})
    header, _, row = shown(table)
    assert (header.strip(), row) == ("[b]", "[red]oil[/blue] :smile: ]0;x  end")


def test_a_concordance_keeps_the_words_beside_the_match():
    table = pl.DataFrame(
        {"left": ["far " * 40 + "heavy"], "match": ["crude oil"], "right": ["rose" + " far" * 40]}
    )
    assert "heavy  crude oil  rose" in shown(table)[2]


def test_rows_are_limited_and_empty_columns_left_out(terms):
    table = pl.select(n=pl.int_range(50), nothing=None).lazy()
    assert [line.strip() for line in shown(table, rows=2)] == ["n", "─", "0", "1"]
    assert len(shown(table, rows=None)) == 52
    assert shown(terms.clear())[0].startswith("term")
