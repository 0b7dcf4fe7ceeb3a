import math
import pickle

import pypdfium2
import pytest

from multiword.errors import InputError
from multiword.reading.formats import pdf

FONTS = (
    "/F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    "/B<</Type/Font/Subtype/Type1/BaseFont/Courier-Bold>>"
) + "".join(
    f"/{mode}<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-{mode}"
    "/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>>>]>>"
    for mode in "HV"
)
LINES = [
    "The engineers found that the very old heat",
    "pump had run for years, so they told a gas",
    "boiler maker to send them a new small heat",
    "pump before winter.",
]
PROSE = " ".join(LINES)


def put(text, x, y, size=10, font="F", turn=0):
    """A letter is 0.6 of the size wide. A list is strings and kerns, as TeX draws them."""
    codec = "utf-16-be" if font in "HV" else "cp1252"
    parts = [text] if isinstance(text, str) else text
    shown = " ".join(f"<{p.encode(codec).hex()}>" if isinstance(p, str) else str(p) for p in parts)
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    matrix = f"{cos:.5f} {sin:.5f} {-sin:.5f} {cos:.5f} {x} {y}"
    return f"BT /{font} {size} Tf {matrix} Tm [{shown}] TJ ET "


def column(lines, x=90, y=600, **style):
    return "".join(put(line, x, y - 14 * n, **style) for n, line in enumerate(lines))


def drawn(*pages, rotate=0):
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Rotate {rotate}"
            f"/Resources<</Font<<{FONTS}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    body = "".join(f"{n} 0 obj{one}\nendobj\n" for n, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode()


@pytest.fixture
def paragraphs(write, texts):
    return lambda *pages, **more: texts(write("a.pdf", drawn(*pages, **more)))[0].split("\n\n")


@pytest.mark.parametrize("x", [50, 74, 356])
@pytest.mark.parametrize("order", ["before", "among", "after"])
@pytest.mark.parametrize("every", [1, 2])
def test_line_numbers(paragraphs, x, order, every):
    numbers = [put(str(n + 1), x, 600 - 14 * n, 8) * (n % every == 0) for n in range(4)]
    lines = [put(line, 90, 600 - 14 * n) for n, line in enumerate(LINES)]
    among = map(str.__add__, numbers, lines)
    page = {"before": numbers + lines, "among": among, "after": lines + numbers}[order]
    assert paragraphs("".join(page)) == [PROSE]


def test_a_lone_line_number(paragraphs):
    assert paragraphs(column(LINES) + put("5", 50, 586)) == [PROSE]


def test_line_numbers_drawn_with_their_lines(paragraphs):
    assert paragraphs(column([[str(n), -2000, one] for n, one in enumerate(LINES, 11)])) == [PROSE]


def test_the_numbers_of_a_table_are_kept(paragraphs):
    rows = "".join(put(n, 90, y) + put("oil", 150, y) for n, y in [("1", 500), ("2", 486)])
    assert paragraphs(column(LINES) + rows) == [PROSE, "1", "oil", "2", "oil"]


@pytest.mark.parametrize(
    ("mark", "pages"),
    [
        (put("Review Copy", 150, 400, 48, turn=45), 1),
        (put("Review Copy", 150, 400, 48), 2),
        (put("Downloaded by a guest", 30, 300, 8, turn=90), 2),
        ("".join(put("Acme Ltd", 100 * n, 400, turn=30) for n in range(1, 6)), 1),
    ],
    ids=["slanted", "level", "in the margin", "tiled"],
)
def test_watermarks(paragraphs, mark, pages):
    page = column(LINES[:2]) + mark + column(LINES[2:], y=572)
    assert paragraphs(*[page] * pages) == [PROSE] * pages


def test_a_title_and_the_labels_of_a_chart_are_no_watermarks(paragraphs):
    labels = put("spot price", 60, 300, turn=90) + put("crude oil", 200, 200, turn=45)
    page = put("Heating", 90, 650, 30) + column(LINES[:2]) + labels + column(LINES[2:], y=572)
    assert paragraphs(page) == ["Heating", PROSE, "spot price", "crude oil"]


@pytest.mark.parametrize("rotate", [0, 90])
@pytest.mark.parametrize("turn", ["0 1 -1 0 800 0", "-1 0 0 -1 800 800", "0 -1 1 0 0 800"])
def test_rotated_pages(paragraphs, turn, rotate):
    table = column(["设备名称", "离心水泵"], y=500, font="H").split("ET ")
    other = column(["安装位置", "地下泵房"], x=250, y=500, font="H").split("ET ")
    rows = "ET ".join([table[0], other[0], table[1], other[1], ""])
    found = paragraphs(f"{turn} cm {column(LINES)}{rows}", rotate=rotate)
    assert found == [PROSE, "设备名称", "安装位置", "离心水泵", "地下泵房"]


@pytest.mark.parametrize("font", "HV")
def test_vertical_chinese(paragraphs, font):
    columns = ["能源市场", "我们正在大力发展海上风力", "发电并且研究新的纳米材料", "的用途。"]
    page = ""
    for n, text in enumerate(columns):
        runs = text if font == "H" else [text]
        page += "".join(
            put(run, 600 - 16 * n, 600 - 10 * k, font=font) for k, run in enumerate(runs)
        )
    assert paragraphs(page) == [columns[0], "".join(columns[1:])]


@pytest.mark.parametrize("columns", [1, 2])
def test_a_paragraph_goes_on_past_a_footnote(paragraphs, columns):
    first = column(LINES[:3], y=200) + column(
        ["1 Paid for by the county.", "2 Or not."], y=150, size=8
    )
    second = column([LINES[3]], x=90 if columns == 1 else 420)
    found = paragraphs(*([first, second] if columns == 1 else [first + second]))
    assert found == [PROSE, "1 Paid for by the county.", "2 Or not."]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (put(["Schr¨", 600, "odinger"], 90, 600), "Schrödinger"),
        (put(["Poincare", 600, "´ map"], 90, 600), "Poincaré map"),
        (put(["fac", 600, "¸ade"], 90, 600), "façade"),
        (put("an", 72, 600) + put("´", 90, 602.5) + put("Ecole", 90, 600), "an École"),
        (put("it´s `a` key", 90, 600), "it´s `a` key"),
    ],
    ids=["accent first", "letter first", "cedilla", "capital", "side by side"],
)
def test_accents_drawn_apart(paragraphs, page, expected):
    assert paragraphs(page) == [expected]


def test_superscripts_are_raised_and_subscripts_are_not(paragraphs):
    page = put("heat pump", 90, 600) + put("12,13", 144, 604, 6) + put(" for CO", 162, 600)
    page += put("2", 204, 598, 6) + put(" gas", 207.6, 600)
    assert paragraphs(page) == ["heat pump¹²,¹³ for CO2 gas"]


def test_a_hyphen_keeps_its_line_end_and_cells_stay_apart(paragraphs):
    page = column(["The price of oil and other commodi-", "ties rose."])
    page += put(["crude oil", -4000, "spot price"], 90, 500)
    expected = ["The price of oil and other commodi-\nties rose.", "crude oil", "spot price"]
    assert paragraphs(page) == expected


def test_entries_of_contents_lose_their_leaders_and_stay_apart(paragraphs):
    page = column(["heat pump . . . . . . . 12", "gas boiler........... 3, 7"])
    assert paragraphs(page) == ["heat pump", "gas boiler"]


def test_contents_do_not_count_a_heading_twice(paragraphs):
    contents = column(["Heat pumps . . 2", "Gas boilers ...... 3"])
    assert paragraphs(contents, put("Heat pumps", 90, 500)) == ["Gas boilers", "Heat pumps"]


def test_entries_of_an_index_stay_apart(paragraphs):
    entries = ["heat pump, 12, 14, 19", "gas boiler, 3, 17, 21"]
    assert paragraphs(column(entries)) == entries


def test_a_narrow_gap_parts_cells_where_other_rows_have_a_column(paragraphs):
    names = ["oil", "gas", "a very long name"]
    rows = (
        put(one, 90, 600 - 14 * n) + put("fuel", 197, 600 - 14 * n) for n, one in enumerate(names)
    )
    assert paragraphs("".join(rows)) == ["oil", "fuel", "gas", "fuel", names[2], "fuel"]


@pytest.mark.parametrize("is_first", [True, False])
def test_a_drop_cap_joins_its_word(paragraphs, is_first):
    cap, rest = put("T", 90, 586, 30), put(LINES[0][1:], 110, 600) + put(LINES[1], 110, 586)
    rest += column(LINES[2:], y=572, x=106)
    assert paragraphs(cap + rest if is_first else rest + cap) == [PROSE]


def test_slanted_text_that_does_not_recur_is_reported(paragraphs, log):
    page = column(LINES) + put("DRAFT", 200, 200, 40, turn=45)
    assert paragraphs(page, page + put("Big sale", 400, 100, 30, turn=20)) == [PROSE] * 2
    assert [one.name for one in log.skipped] == ["a.pdf, 'Big sale'"]


def test_letters_set_wide_apart(paragraphs):
    assert paragraphs("3 Tc " + put("HEAT PUMP", 90, 600)) == ["HEAT PUMP"]


def test_a_line_between_two_superscripts(paragraphs):
    page = put("14", 90, 604, 6) + put("C per m", 97.2, 600) + put("2", 139.2, 604, 6)
    assert paragraphs(page) == ["¹⁴C per m²"]


def test_large_titles_that_differ_by_a_number_are_kept(paragraphs):
    pages = [put(f"Part {n}", 90, 650, 30) + column(LINES) for n in (1, 2)]
    assert paragraphs(*pages) == ["Part 1", PROSE, "Part 2", PROSE]


def book():
    topics = ["oil", "gas", "coal", "wind"]
    heads = [put(one, 90, 760) + put(str(n + 7), 330, 760) for n, one in enumerate(topics)]
    return [
        head + column(LINES[2 * (n % 2) :][:2], y=600 + 50 * (n % 2))
        for n, head in enumerate(heads)
    ]


def test_a_head_that_changes_is_known_by_its_page_number(paragraphs):
    assert paragraphs(*book()) == [PROSE] * 2


def test_pages_may_be_read_apart(write):
    path = str(write("a.pdf", drawn(*book())))
    assert pdf.count_pages(path) == 4
    parts = [pickle.loads(pickle.dumps(pdf.read_pages(path, *span))) for span in [(0, 1), (1, 9)]]
    assert parts[0] + parts[1] == pdf.read_pages(drawn(*book()))


def test_a_scan_is_named(tmp_path, texts):
    pdf = pypdfium2.PdfDocument.new()
    page, picture = pdf.new_page(600, 800), pypdfium2.PdfImage.new(pdf)
    picture.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pypdfium2.raw.FPDFBitmap_BGR))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(600, 800))
    page.insert_obj(picture)
    page.gen_content()
    pdf.save(tmp_path / "a.pdf")
    with pytest.raises(InputError, match=r"a\.pdf: It is a scan.*OCR"):
        texts(tmp_path / "a.pdf")


def test_an_encrypted_pdf_is_named(write, texts):
    key = "<" + "ab" * 32 + ">"
    content = (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\n"
        f"3 0 obj<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>endobj\n"
        "trailer<</Root 1 0 R/Encrypt 3 0 R/ID[<00><00>]>>"
    )
    with pytest.raises(InputError, match="encrypted"):
        texts(write("a.pdf", content))
