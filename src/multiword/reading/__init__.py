"""Files to documents, and to lists of terms. Each format's library is imported on first use."""
