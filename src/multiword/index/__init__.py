"""The saved index: opening, writing, appending and migrating."""
