"""Tables and glossaries, written as the tools that load them expect."""

from multiword.export.formats import FORMATS, Format, find_format
from multiword.export.output import save, write
from multiword.export.review import Review

__all__ = ["FORMATS", "Format", "Review", "find_format", "save", "write"]
