from multiword.reading.lists.decisions import read_review


def read_decisions(path, **options):
    """Which terms a review accepts (True) and rejects (False)."""
    review = read_review(path, **options).items()
    return {term: entry.decision for term, entry in review if entry.decision is not None}
