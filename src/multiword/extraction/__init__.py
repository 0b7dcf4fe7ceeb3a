"""Candidates, scores, the default ranker, and selection."""
