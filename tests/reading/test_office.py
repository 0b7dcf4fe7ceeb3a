import random
import shutil
import subprocess

import pytest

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
