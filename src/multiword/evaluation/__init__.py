"""Comparing a list of terms with a gold list."""
