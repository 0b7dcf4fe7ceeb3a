"""Translated text: aligning its sentences and words, and pairing its terms."""
