import io
import zipfile

import pytest

from multiword.errors import InputError


def packed(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return data.getvalue()


def links(**targets):
    """Each keyword is both the link's id and its kind."""
    listed = (f'<Link Id="{id}" Type="a/{id}" Target="{to}"/>' for id, to in targets.items())
    return f"<Links>{''.join(listed)}</Links>"


def word(body, parts=None, **targets):
    document = f'<document xmlns:r="r"><body>{body}</body></document>'
    own = {"word/document.xml": document, "word/_rels/document.xml.rels": links(**targets)}
    return packed(own | (parts or {}))


def run(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def paragraph(text, settings=""):
    return f"<p><pPr>{settings}</pPr>{run(text)}</p>"


def between(middle):
    return f"<p>{run('heat ')}<r>{middle}</r>{run('pump')}</p>"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            f"<p>{run('cru')}<ins>{run('de ')}</ins><del><r><delText>raw</delText></r></del>"
            f"<r><instrText>PAGE</instrText></r><hyperlink>{run('oil')}</hyperlink></p>",
            "crude oil",
        ),
        (paragraph("x = 1", '<pStyle val="SourceCode"/>') + paragraph("oil"), "oil"),
        (
            f"<tbl><tr><tc>{paragraph('wind')}</tc><tc>{paragraph('farm')}</tc></tr></tbl>",
            "wind|farm",
        ),
        (paragraph("H", '<framePr dropCap="drop"/>') + paragraph("eat") + paragraph("a"), "Heat|a"),
        (paragraph("oil", '<framePr dropCap="none"/>') + paragraph("gas"), "oil|gas"),
        (paragraph("heat ", "<rPr><del/></rPr>") + paragraph("pump"), "heat pump"),
        (paragraph("oil", "<rPr><ins/></rPr>") + paragraph("gas"), "oil|gas"),
        (between("<ptab/>"), "heat|pump"),
        (between('<object><OLEObject ProgID="Equation.3"/></object>'), "heat �pump"),
        (between("<drawing><inline/></drawing>"), "heat �pump"),
        (between(f"<drawing><anchor>{paragraph('box')}</anchor></drawing>"), "heat pump|box"),
        ("<p>" + run("pump") + run("1,2", '<vertAlign val="superscript"/>') + "</p>", "pump¹,²"),
        ("<p>" + run("CO") + run("2", '<vertAlign val="subscript"/>') + "</p>", "CO2"),
        ("<p>" + run("pump") + run("7", '<position val="6"/>') + "</p>", "pump⁷"),
        ("<p>" + run("oil") + run(" secret", "<vanish/>") + "</p>", "oil"),
    ],
)
def test_word(write, texts, body, expected):
    assert texts(write("a.docx", word(body))) == [expected.replace("|", "\n\n")]


def test_a_style_may_raise_a_number(write, texts):
    style = '<styles><style styleId="Up"><rPr><vertAlign val="superscript"/></rPr></style></styles>'
    body = "<p>" + run("pump") + run("7", '<rStyle val="Up"/>') + "</p>"
    content = word(body, {"word/styles.xml": style}, styles="styles.xml")
    assert texts(write("a.docx", content)) == ["pump⁷"]


def test_a_text_file_saved_as_docx_is_not_taken_for_code(write, texts):
    lines = (
        paragraph(one, '<pStyle val="PreformattedText"/>') for one in ["crude", "oil", "", "gas"]
    )
    assert texts(write("a.docx", word("".join(lines)))) == ["crude\noil\n\ngas"]


def test_embedded_files_are_read_or_reported(write, read, log):
    objects = '<OLEObject r:id="a"/><OLEObject r:id="b"/><OLEObject ProgID="Equation.3" r:id="c"/>'
    parts = {"word/in.docx": word(paragraph("gas")), "word/b.bin": "", "word/c.bin": ""}
    parts["word/art.xml"] = f"<model><pt><t>{paragraph('coal')}</t></pt></model>"
    body = f"{paragraph('oil')}<p><r><object>{objects}</object></r></p>"
    content = word(body, parts, a="in.docx", b="b.bin", c="c.bin", diagramData="art.xml")
    found = [(one.name, one.text) for one in read(write("a.docx", content))]
    assert found == [("a.docx", "oil\n\ncoal"), ("a.docx/in.docx", "gas")]
    assert [name for name, _ in log.skipped] == ["a.docx/b.bin"]


def slides():
    def shape(text, kind="body"):
        return f'<sp><nvSpPr><nvPr><ph type="{kind}"/></nvPr></nvSpPr><txBody>{text}</txBody></sp>'

    pump = f'<p>{run("heat pump")}<r><rPr baseline="30000"/><t>3</t></r></p>'
    order = '<sldId id="9" r:id="b"/><sldId id="8" r:id="a"/>'
    return {
        "ppt/presentation.xml": f'<show xmlns:r="r">{order}</show>',
        "ppt/_rels/presentation.xml.rels": links(a="slides/1.xml", b="/ppt/slides/2.xml"),
        "ppt/slides/1.xml": f"<sld><grpSp>{shape(paragraph('last'))}</grpSp></sld>",
        "ppt/slides/2.xml": f"<sld>{shape(pump)}{shape(paragraph('Acme'), 'ftr')}</sld>",
        "ppt/slides/_rels/2.xml.rels": links(notesSlide="../notes.xml", chart="../chart.xml"),
        "ppt/notes.xml": f"<notes>{shape(paragraph('say this'))}</notes>",
        "ppt/chart.xml": "<chart><strCache><pt><v>crude oil</v></pt></strCache></chart>",
    }


@pytest.mark.parametrize("name", ["a.pptx", "a.zip"])
def test_slides_are_read_in_the_order_shown(write, texts, name):
    assert texts(write(name, packed(slides()))) == ["heat pump³\n\ncrude oil\n\nsay this\n\nlast"]


def test_a_missing_slide_is_a_fault(write, texts):
    parts = slides()
    del parts["ppt/slides/1.xml"]
    with pytest.raises(InputError, match=r"damaged.*1\.xml is missing"):
        texts(write("a.pptx", packed(parts)))
