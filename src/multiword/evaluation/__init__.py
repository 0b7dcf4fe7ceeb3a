"""Comparing a list of terms with a gold list.

This file lists the kinds of matching and imports nothing heavy, so that help texts can read it.
"""

MATCHES = {"exact": "same_terms", "approximate": "similar_terms"}
"""The function in `matching.py` behind each name."""
RANKS = (10, 100, 1000)
"""Where precision is given unless the user says otherwise."""
