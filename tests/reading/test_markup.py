import pytest

from multiword.errors import InputError

PARAGRAPHS = ["Crude oil & gas", "纳米材料的研究。"]
TEXT = "\n\n".join(PARAGRAPHS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<h1>Crude <b>o</b>il &amp;\n gas</h1><ul><li>纳米材\n  料的研究。</ul>"),
        ("a.htm", f"<meta charset=gb2312><td>{PARAGRAPHS[0]}<td>{PARAGRAPHS[1]}".encode("gbk")),
        ("a.html", f"<meta charset=gb2312><p>{PARAGRAPHS[0]}</html><p>{PARAGRAPHS[1]}"),
        ("a.html", f"<title>a.txt</title><pre>{TEXT}</pre>"),
        ("a.html", "<font>" * 400 + f"<p>{PARAGRAPHS[0]}<p>{PARAGRAPHS[1]}"),
        (
            "page",
            "<!DOCTYPE html><title>Site</title><style>p {}</style><nav>Home page</nav>"
            f"<header>Site name<h1>{PARAGRAPHS[0]}</h1></header><pre>x = 1</pre><!-- note -->"
            f"<p hidden>Secret<p>{PARAGRAPHS[1]}<script>go()</script><footer>Rights</footer>",
        ),
        (
            "a.md",
            "---\na: A\n---\n# [Crude](a) *oil* & gas\n```\nx\n```\n- 纳米材料的研究。",
        ),
        ("a.md", "| Crude oil & gas | 纳米材料的研究。 |\n|---|---|\n\n$$\nx^2\n$$\n"),
        ("a.xml", "<d><a>Crude <x>oil</x>&nbsp;&amp; gas</a><b1>纳米材料的研究。</b1></d>"),
        (
            "a.xml",
            '<!DOCTYPE d [<!ENTITY c "Crude">]><d><p>&c; oil &amp; gas</p>'
            "<p>纳米材料的研究。</p></d>",
        ),
        (
            "a.tmx",
            '<?xml version="1.0" encoding="UTF-16"?><tmx><body><tu>'
            '<tuv xml:lang="en-US"><seg>Crude <bpt>&lt;b></bpt>oil &amp; gas</seg></tuv>'
            '<tuv xml:lang="fr"><seg>Pétrole brut</seg></tuv>'
            '<tuv xml:lang="ZH-CN"><seg>纳米材料的研究。</seg></tuv></tu></body></tmx>'.encode(
                "utf-16"
            ),
        ),
        (
            "a.sgm",
            '<REUTERS NEWID="5"><TOPICS><D>oil</D></TOPICS><TEXT><TITLE>Crude oil &amp; gas</TITLE>'
            "<DATELINE>LONDON</DATELINE><BODY>纳米材料的研究。&#3;</BODY></TEXT></REUTERS>",
        ),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_markup_gives_the_same_text(write, texts, name, content):
    assert texts(write(name, content)) == (PARAGRAPHS if name == "a.tmx" else [TEXT])


def test_inline_code_leaves_a_boundary(write, texts):
    path = write("a.md", "Call `read file` for $x_i$, at $5 or $6.")
    assert texts(path) == ["Call \ufffd for \ufffd, at $5 or $6."]


def test_xml_records(write, read):
    path = write("a.xml", "<d><r><y>1987</y><t>oil</t></r><r><t>gas</t></r></d>")
    assert [one[:2] for one in read(path, text_column="t")] == [
        ("a.xml#1", "oil"),
        ("a.xml#2", "gas"),
    ]


def test_xml_never_reads_another_file(write, texts):
    other = write("other.txt", "private")
    path = write("a.xml", f'<!DOCTYPE d [<!ENTITY e SYSTEM "{other.as_uri()}">]><d>&e;</d>')
    with pytest.raises(InputError, match="well-formed XML"):
        texts(path)


def test_original_reuters_files(shared, read, log):
    stories = [one for one in read(shared / "data/corpora/reuters-sgml") if "#" in one.name]
    assert (len(stories), log.skipped) == (3000, [])
    assert stories[0].text.startswith("BAHIA COCOA REVIEW\n\nShowers continued")
