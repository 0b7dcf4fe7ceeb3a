import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multiword.errors import InputError
from multiword.reading.formats import html

PARAGRAPHS = ["Crude oil & gas", "纳米材料的研究。"]
TEXT = "\n\n".join(PARAGRAPHS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<h1>Crude <b>o</b>il &amp;\n gas</h1><ul><li>纳米材 \n  料的研究。</ul>"),
        ("a.htm", "<meta charset=gb2312><table><td>{}<td>{}".format(*PARAGRAPHS).encode("gbk")),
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


PROSE = "We had the heat pump checked last week, and all was well.\nIt is quiet now."
JARGON = "The TCP/IP stack (see [RFC793]) uses a 32-bit sequence number."
QUESTION = "How do heat pumps work"


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        ("a.html", "<embed hidden><p>heat <label>pump</label>", ["heat pump"]),
        ("a.html", "<p hidden>x<section>oil</section>", ["oil"]),
        ("a.html", '<body style="display:none"><p>oil<p style="DISPLAY: none">x', ["oil"]),
        ("a.html", '<html xmlns="http://www.w3.org/1999/xhtml"><script src="a"/><p>oil', ["oil"]),
        ("a.html", f"<h1>A</h1><pre>{PROSE}\n\nx = f(y);</pre>", ["A", PROSE]),
        ("a.html", f'<h1>A</h1><pre class="screen">{PROSE}</pre>', ["A"]),
        ("a.html", f"<h1>A</h1><tt>{'heat pump ' * 9}", ["A", ("heat pump " * 9).strip()]),
        (
            "a.html",
            "<nav><a href=a>Home</a>" + "<p>heat pump" * 300,
            ["Home"] + ["heat pump"] * 300,
        ),
        ("a.html", "<article>oil<footer>A note</footer></article>", ["oil", "A note"]),
        ("a.html", '<ul class="docnav"><li><a href=a>Up</a><li>Our book</ul>oil', ["oil"]),
        ("a.html", '<div class="toc">' + "<p>10.1. <a href=a>Gas</a>" * 99 + "</div>oil", ["oil"]),
        ("a.html", '<div id="menu">fish soup</div>', ["fish soup"]),
        ("a.html", "pump<sup><a>12</a>,3–5</sup> 1<sup>st</sup> m<sup>2", ["pump¹²,³⁻⁵ 1st m²"]),
        ("a.html", "pump<sup>a</sup> oil<sup>see below</sup>", ["pumpᵃ oil[see below]"]),
        ("a.xml", '<p>a<sup><x>1</x></sup> b<xref ref-type="bibr">2</xref></p>', ["a¹ b²"]),
        ("a.xml", "<rss><item>&lt;p>heat &lt;b>pump&lt;/b></item></rss>", ["heat pump"]),
        ("a.md", "pump[^1] m^2^ x<sup>3</sup>\n\n[^1]: 纳米材料", ["pump¹ m² x³", "纳米材料"]),
        ("a.md", "# 概述\n\n    研究纳米材料。\n\n    x = f(y)", ["概述", "研究纳米材料。"]),
        (
            "a.md",
            "Pay $$ now.\n\noil\n\nPay $$ or go $$",
            ["Pay $$ now.", "oil", "Pay $$ or go $$"],
        ),
        ("a.html", 'pump<a href="#1">7</a> valve</b><span class=c3>1,2</span>', ["pump⁷ valve¹,²"]),
        ("a.html", 'm<span style="vertical-align:super">2</span> CO<span>2</span>', ["m² CO2"]),
        ("a.html", "<p>Price <s>10<p>oil", ["Price 10", "oil"]),
        ("a.html", "<button>Copy</button><button>How do heat pumps work</button>", [QUESTION]),
        ("a.html", "<svg><desc>x</desc><text>oil</text><text>gas</text></svg>", ["oil", "gas"]),
        ("a.html", "<a href=a>oil</a><a href=b>gas</a> a<img>b", ["oil\ngas a\ufffdb"]),
        ("a.html", "<header><p>Our site<p>Oil is dear.</header>gas", ["Oil is dear.", "gas"]),
        ("a.html", f'<h1>A</h1><pre class="lang-en">{JARGON}</pre>', ["A", JARGON]),
        ("a.md", f"```\n{JARGON}\n```\n```\napt install git\n```", [JARGON]),
        ("a.md", "```{note}\nheat pump\n```", ["heat pump"]),
        ("a.md", "Use <script> or List<T>.\n\noil", ["Use <script> or List<T>.", "oil"]),
        ("a.xml", "<p>heat<fn>A note</fn> pump</p>", ["heat pump", "A note"]),
        (
            "a.xml",
            "<rss><a><![CDATA[<html><p>oil</p></html>]]></a><b1>gas</b1></rss>",
            ["oil", "gas"],
        ),
        ("a.tex", r"\begin{lemma}[Oil]{\bf Heat} pump\end{lemma}", ["Oil", "Heat pump"]),
        ("a.md", "5$的材料和6$的水", ["5$的材料和6$的水"]),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_a_person_sees(write, texts, name, content, shown):
    assert texts(write(name, content)) == ["\n\n".join(shown)]


SHOWN = ["p", "div", "b", "font", "table", "td", "li", "a", "br", "embed", "form", "h1", "x-y"]


@given(st.lists(st.tuples(st.sampled_from(["", "/"]), st.sampled_from(SHOWN))))
def test_no_word_is_lost_among_misplaced_tags(tags):
    source = "".join(f"<{slash}{tag}> w{at} " for at, (slash, tag) in enumerate(tags))
    words = " ".join(html.paragraphs(source)).split()
    assert sorted(words) == sorted(f"w{at}" for at in range(len(tags)))


def test_a_page_nested_past_the_limit(write, texts):
    with pytest.raises(InputError, match="nested more than"):
        texts(write("a.html", "<div>" * 100_000))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('<div class="a b"><p>The <b>heat</b>&nbsp;pump</p>oil</div>', "The heat pump\n\noil"),
        ("If a<b, oil<br>gas\n\ncoal", "If a<b, oil\ngas\n\ncoal"),
        ("<p>heat\npump</p>", "heat pump"),
        ("If a<b and c>d, <b>oil</b> <me@x.org>", "If a<b and c>d, oil <me@x.org>"),
        ("The <title> tag<br>oil <!-- gas", "The <title> tag\noil <!-- gas"),
        ("R&amp;D &#39;90 &copy=1 &notes;", "R&D '90 &copy=1 &notes;"),
        ("Phillips <P> and  Burlington <BR> rose", "Phillips <P> and  Burlington <BR> rose"),
    ],
)
def test_html_in_a_record(write, texts, text, shown):
    assert texts(write("a.jsonl", json.dumps({"text": text}))) == [shown]
    assert texts(write("a.txt", f"A {text}")) == [f"A {text}"]


CUES = ["We changed the <i>heat</i>", "pump.\n- Why?", "热泵\nheat pump", "纳米材\n料", "研究"]


@pytest.mark.parametrize("name", ["a.srt", "a.vtt", "srt.txt", "vtt.txt"])
def test_subtitles(write, texts, log, name):
    start, mark = ("WEBVTT\n\nNOTE Check this\n\n", ".") if "vtt" in name else ("", ",")
    cues = (
        f"{n}\n00:00:0{n}{mark}000 --> 00:00:0{n}{mark}900\n{cue}" for n, cue in enumerate(CUES, 1)
    )
    shown = ["We changed the heat pump.", "- Why?", "热泵", "heat pump", "纳米材料", "研究"]
    assert texts(write(name, start + "\n\n".join(cues))) == ["\n\n".join(shown)]
    assert not log.skipped


@pytest.mark.parametrize(
    ("cues", "shown"),
    [
        (["THE HEAT", "PUMP WORKS.", "SO?"], ["THE HEAT PUMP WORKS.", "SO?"]),
        (["The heat...", "...pump"], ["The heat pump"]),
        (["纳米材\nThe heat", "料很好。\npump works."], ["纳米材料很好。", "The heat pump works."]),
    ],
)
def test_a_sentence_runs_on_over_cues(write, texts, cues, shown):
    source = "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for cue in cues)
    assert texts(write("a.srt", source)) == ["\n\n".join(shown)]
