"""Sizes past which input is refused, before it fills the memory or the disk."""

from multiword.errors import InputError

DOCUMENT_BYTES = 1 << 30
"""Anything held whole: a text file, a PDF, a workbook, a JSON file, one line of JSON Lines."""
EXPANSION = 250
"""How many times its own size an archive may expand to. Prose reaches 4, XML about 30."""
FREE_EXPANSION_BYTES = 1 << 28
"""What any archive may expand to, however small it is."""
NESTING = 4
"""Archives inside archives."""
FIELD_NESTING = 100
"""Lists and objects inside a field that is read."""
HTML_NESTING = 10_000
"""Elements inside each other. The time to parse them grows with the square of the depth."""
EMPTY_CELLS = 20_000_000
"""The empty cells among a sheet's rows and columns, once the wholly empty ones are left out."""


class Allowance:
    """The bytes that an archive, with every archive inside it, may still expand to."""

    def __init__(self, archive_size: int) -> None:
        self.left = self.limit = max(FREE_EXPANSION_BYTES, EXPANSION * archive_size)

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise InputError(
                f"It expands to more than {self.limit >> 20:,} MB, the limit for an archive of "
                "its size. If you trust it, unpack it yourself."
            )


def check_size(size: int) -> None:
    if size > DOCUMENT_BYTES:
        raise InputError(
            f"It holds more than {DOCUMENT_BYTES >> 20:,} MB, the limit for one document. "
            "Split it, or use `lines` if it has a document on each line."
        )
