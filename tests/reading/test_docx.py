import zipfile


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
