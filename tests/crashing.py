"""Stands in for a PDF library that takes its process down."""

import os
from pathlib import Path

from multiword.reading.formats.pdf import count_pages


def count_or_crash(source):
    if Path(source).name == "bad.pdf":
        os._exit(139)
    return count_pages(source)
