from xml.etree import ElementTree

import pytest
from distributions import slow

from multiword.distributions.table import count_table
from multiword.distributions.zipf import zipf
from multiword.errors import InputError
from multiword.export import charts
from multiword.export.charts import chart_svg, save_chart
from multiword.report.charts import fit_chart, zipf_chart

MARKUP = "</script><b>R&D\x07"


@pytest.fixture(scope="module")
def chart():
    counts = slow.sparse([[0, 3, 1, 0], [1, 0, 0, 900]], [10, 20, 30, 2000])
    return fit_chart(count_table(counts, ["纳米材料", MARKUP]))


def test_svg_holds_terms_as_text(chart, tmp_path):
    save_chart(chart, tmp_path / "fit.svg")
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "fit.svg").getroot().itertext()}
    assert {"纳米材料", MARKUP[:-1], "actual", "Poisson", "Katz's G"} <= texts


def test_png_is_refused_when_chinese_would_be_boxes(chart, tmp_path, monkeypatch):
    monkeypatch.setattr(charts, "_has_chinese_font", lambda: False)
    with pytest.raises(InputError, match="No Chinese font"):
        save_chart(chart, tmp_path / "fit.png")


def test_png(tmp_path):
    save_chart(zipf_chart(zipf([1, 1, 2])), tmp_path / "fit.PNG")
    assert (tmp_path / "fit.PNG").read_bytes().startswith(b"\x89PNG")


def test_the_page_loads_nothing_and_a_term_cannot_end_its_script(chart, tmp_path):
    save_chart(chart, tmp_path / "fit.html")
    page = (tmp_path / "fit.html").read_text("utf-8")
    assert "<script src" not in page
    assert "<b>R&D" not in page
    assert "\\u003cb>R&D" in page


def test_zipf_chart_states_the_exponent():
    assert "exponent 1.00" in chart_svg(zipf_chart(zipf([60, 30, 20, 15, 12, 10])))


def test_bad_requests(chart, tmp_path):
    with pytest.raises(InputError, match="svg, png, html"):
        save_chart(chart, tmp_path / "fit.jpg")
    assert not list(tmp_path.iterdir())
    many = count_table(slow.sparse([[1, 0]] * 25, [5, 5]), [str(i) for i in range(25)])
    with pytest.raises(InputError, match="1 to 24 terms"):
        fit_chart(many)
