from multiword.extraction.methods import METHODS
from multiword.options.extraction import METHOD_NAMES


def test_help_texts_name_the_methods_that_exist():
    assert tuple(METHODS) == METHOD_NAMES
