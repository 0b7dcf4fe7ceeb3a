"""Tables, glossaries and charts, written as the tools that load them expect."""

from multiword.export.charts import CHART_FORMATS, chart_format, save_chart
from multiword.export.files import check_output, plain_text_notes, replacing, save_bytes
from multiword.export.formats import FORMATS, find_format
from multiword.export.output import save, write

__all__ = [
    "CHART_FORMATS",
    "FORMATS",
    "chart_format",
    "check_output",
    "find_format",
    "plain_text_notes",
    "replacing",
    "save",
    "save_bytes",
    "save_chart",
    "write",
]
