"""Terms in their text: lines in context, spans and example sentences."""
