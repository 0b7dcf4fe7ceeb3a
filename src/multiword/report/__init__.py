"""Charts, and the page on which terms are reviewed."""

TOP = 2000
EXAMPLES = 10
COMPARED = ("combined", "c-value", "ami", "repetition", "frequency")
"""The methods whose precision and recall are drawn unless others are named."""
