import pytest

import multiword as mw


def found(entry, text):
    (marked,) = mw.annotate(mw.Corpus.from_texts([text]), [entry])
    return [text[start:end] for start, end, _ in marked.spans]


APART = """HTTPS/HTTP https/http FTPS/FTP SMTPS/SMTP DoS/DOS DoS/do DOS/do Windows/window CORS/COR
    Windows/windows Teams/team AIDS/aid AIDS/aids SaaS/SAA CMS/cm IPFS/IPF SARS/SAR BITS/bit iOS/IO
    AWS/AW DNS/DN TLS/TL IT/it US/us WHO/who CAN/can OR/or WHOs/who"""


@pytest.mark.parametrize("pair", APART.split())
def test_a_name_is_not_the_word_that_it_resembles(pair):
    one, other = pair.split("/")
    text = f"We wrote {one} here, and then {other} there."
    assert (found(one, text), found(other, text)) == ([one], [other])
    phrases = [f"secure {one}", f"secure {other}"]
    terms = mw.extract(mw.Corpus.from_texts(phrases), "frequency", all=True, min_count=1)
    assert set(terms.table["count"]) == {1}


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("GPU", "Two GPUs and a gpu.", ["GPUs", "gpu"]),
        ("PLC", "Two PLCs and a PLC.", ["PLCs", "PLC"]),
        ("https", "Use HTTPS.\n\nHTTPS SERVER SETUP\n\nNot HTTP.", ["HTTPS", "HTTPS"]),
        ("oil price", "OIL PRICES FALL", ["OIL PRICES"]),
        ("oil rig", "OIL RIGS CLOSE", ["OIL RIGS"]),
        ("OIL RIGS", "An oil rig.", ["oil rig"]),
        ("carbon nanotube", "CARBON NANOTUBES", ["CARBON NANOTUBES"]),
        ("return on investment", "RETURN ON INVESTMENT", ["RETURN ON INVESTMENT"]),
        ("US dollar", "US DOLLAR FALLS\n\nIt gives us dollars.", ["US DOLLAR"]),
        ("IT support", "Call IT support, as it supports us.", ["IT support"]),
        ("Wind Turbines", "Wind Turbines\n\nA wind turbine.", ["Wind Turbines", "wind turbine"]),
        ("Turbines", "Turbines turn. A turbine turns.", ["Turbines", "turbine"]),
        ("sliding window", "Sliding Windows", ["Sliding Windows"]),
        ("team", "Teams are small. A team works.", ["Teams", "team"]),
        ("Windows", "Windows is old. Open a window.", ["Windows"]),
        ("Windows", "Windows can run it. Get Microsoft Windows.", ["Windows", "Windows"]),
        ("window", "在Windows上打开window。", ["window"]),
    ],
)
def test_capitals_are_read_in_their_context(entry, text, expected):
    assert found(entry, text) == expected


def test_a_name_in_one_document_says_nothing_of_the_next():
    texts = ["We \xad\xad\xad\xad\xad\xad\xad\xaduse Teams", "Teams are small."]
    marked = mw.annotate(mw.Corpus.from_texts(texts), ["team"])
    assert [len(document.spans) for document in marked] == [0, 1]
