import pytest

ROWS = (
    "Safety,安全\n"
    "Do not open the inverter while it runs.,逆变器运行时请勿将其打开。\n"
    "Check all of the cables once a year.,每年对所有电缆检查一次。\n"
    "The battery pack must be kept dry.,电池组必须始终保持干燥。\n"
)


@pytest.mark.parametrize(
    "header", ["", "source,target\n", "Source text,Translation\n", "译文,原文\n"]
)
def test_two_columns_that_translate_each_other(read, write, header):
    documents = read(write("memory.csv", header + ROWS))
    assert [one.language for one in documents] == ["en", "zh"] * 4
    assert documents[0].text == "Safety"
    assert documents[0].pair == documents[1].pair != documents[2].pair


def test_a_source_is_not_always_one_side(read, write):
    rows = "body,source,target\n" + "逆变器运行时请勿将其打开。,The maker,用户\n" * 2
    assert [one.language for one in read(write("notes.csv", rows))] == [None, None]
