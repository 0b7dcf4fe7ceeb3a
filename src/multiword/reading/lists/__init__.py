"""Lists of terms and of decisions, as against documents."""
