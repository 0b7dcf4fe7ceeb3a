import json

import pytest

RECORDS = [
    ("a", ["crude", "ship"], "1987-02-26", 9, "Crude oil rose. Crude oil tankers wait."),
    ("b", ["crude"], "1987/3/2", 10, "The crude oil price fell as crude oil stocks grew."),
    ("c", ["grain"], "1987年3月31日", 2.5, "Winter wheat is dry. Winter wheat needs rain."),
    ("d", ["grain", "ship"], "April 1, 1988", None, "Ships load winter wheat and crude oil."),
    ("e", [], "", 100, "Nothing happened in the city today."),
]


@pytest.fixture
def news(tmp_path):
    path = tmp_path / "news.jsonl"
    records = (dict(zip(("id", "topics", "date", "n", "text"), r, strict=True)) for r in RECORDS)
    path.write_text("\n".join(map(json.dumps, records)), "utf-8")
    return path
