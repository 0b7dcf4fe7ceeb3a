import random
import shutil
import subprocess
import zipfile

import pypdfium2
import pytest

from multiword.errors import InputError
from multiword.reading.formats.layout import Line, paragraphs

PHRASES = {
    "en": ["crude oil prices ", "rose in ", "the spot market, ", "wind turbine blades ", "and "],
    "zh": ["纳米材料", "的研究", "改善了生态环境，", "神经网络", "与"],
}
TEMPLATE = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{ns}office:1.0" xmlns:text="{ns}text:1.0" xmlns:style="{ns}style:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:page-layout style:name="L"/></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="L">
<style:header><text:p>Journal of Running Heads</text:p></style:header>
<style:footer><text:p>Draft copy <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def written(language):
    chance = random.Random(1)
    heading, end = ("Energy markets", "fell.") if language == "en" else ("能源市场", "发展。")
    bodies = ("".join(chance.choices(PHRASES[language], k=60)) + end for _ in range(14))
    return [one for body in bodies for one in (heading, body)]


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    folder = tmp_path_factory.mktemp("office")
    for language in PHRASES:
        body = "".join(f"<text:p>{one}</text:p>" for one in written(language))
        source = TEMPLATE.format(ns="urn:oasis:names:tc:opendocument:xmlns:", body=body)
        (folder / f"{language}.fodt").write_text(source, encoding="utf-8")
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for suffix in ("pdf", "docx"):
        command = [*office, "--convert-to", suffix, "en.fodt", "zh.fodt"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("language", PHRASES)
def test_docx_by_libreoffice(converted, texts, language):
    assert texts(converted / f"{language}.docx") == ["\n\n".join(written(language))]


@pytest.mark.parametrize("language", PHRASES)
def test_pdf_by_libreoffice_has_the_same_clauses(converted, texts, language):
    def clauses(text):  # a full last line cannot show whether its paragraph ends
        return text.replace(". ", ".\n\n").replace("。\n\n", "。").split("\n\n")

    (text,) = texts(converted / f"{language}.pdf")
    assert clauses(text) == clauses("\n\n".join(written(language)))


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


def test_a_hyphen_keeps_its_line_end_and_cells_stay_apart():
    placed = [
        ("The price of crude oil and of other commodi-", 50, 300, 700),
        ("ties rose.", 50, 100, 688),
        ("crude oil", 50, 100, 660),
        ("spot price", 200, 250, 660),
    ]
    page = [Line(*one, size=10, height=0.5, is_bold=False) for one in placed]
    assert paragraphs([page]) == [f"{placed[0][0]}\nties rose.", "crude oil", "spot price"]


def test_docx_runs_changes_and_code(tmp_path, texts):
    body = (
        "<p><r><t>cru</t></r><ins><r><t>de </t></r></ins><del><r><delText>raw</delText></r></del>"
        "<r><instrText>PAGE</instrText></r><hyperlink><r><t>oil</t></r></hyperlink></p>"
        '<p><pPr><pStyle val="SourceCode"/></pPr><r><t>x = 1</t></r></p>'
        "<tbl><tr><tc><p><r><t>wind</t></r></p></tc><tc><p><r><t>farm</t></r></p></tc></tr></tbl>"
    )
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as package:
        package.writestr("word/document.xml", f"<document><body>{body}</body></document>")
    assert texts(tmp_path / "a.docx") == ["crude oil\n\nwind\n\nfarm"]


def test_a_text_file_saved_as_docx_is_not_taken_for_code(tmp_path, texts):
    line = '<p><pPr><pStyle val="PreformattedText"/></pPr><r><t>{}</t></r></p>'
    body = "".join(map(line.format, ["crude", "oil", "", "gas"]))
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as package:
        package.writestr("word/document.xml", f"<document><body>{body}</body></document>")
    assert texts(tmp_path / "a.docx") == ["crude\noil\n\ngas"]
