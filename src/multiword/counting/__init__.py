"""Exact statistics of phrases: over the corpus, by document, and in context."""
