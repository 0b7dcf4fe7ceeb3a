"""The measures from the literature, which `extraction.methods` names."""
