"""Charts, and the page on which terms are reviewed."""
