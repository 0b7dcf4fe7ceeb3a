import polars as pl
import pytest

AWKWARD = ["=SUM(A1)", "+1 rule", "-x ray", "@home care", '<b>R&D</b> "{}"', "a_x0041_x0042_ b"]


@pytest.fixture
def terms():
    return pl.DataFrame(
        {
            "term": ["fluid catalytic cracking", "碳纳米管", "crude oil"],
            "score": [0.98765432, 0.5, 1.23e-200],
            "count": [9, 7, 3],
            "documents": [4, 3, 1],
            "words": [3, 2, 2],
            "variants": [
                ["Fluid Catalytic Cracking", "fluid-catalytic cracking"],
                ["碳納米管"],
                [],
            ],
            "abbreviation": ["FCC", "CNT", None],
            "example": ['It runs "fluid catalytic cracking", daily.', "碳纳米管很轻。", None],
            "source": ["a.txt", "材料.txt", None],
        }
    )


@pytest.fixture
def awkward():
    """Text that a careless writer turns into a formula, markup or a terminal command."""
    texts = [*AWKWARD, "red\x1b[31m\x00\x9b\t\r\n\ufffeoil"]
    return pl.DataFrame({"term": texts}).with_columns(
        score=1.0,
        count=2,
        documents=1,
        variants=pl.concat_list("term"),
        abbreviation="term",
        example="term",
        source="term",
    )


@pytest.fixture
def awkward_as_text():
    return [*AWKWARD, "red [31m      oil"]
