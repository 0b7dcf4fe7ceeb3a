"""Tables, glossaries and charts, written as the tools that load them expect."""

from multiword.export.output import save as save
from multiword.export.output import write as write
