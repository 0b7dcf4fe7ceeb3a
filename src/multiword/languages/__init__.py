"""Text to tagged words. All that is particular to Chinese or English lives here."""
