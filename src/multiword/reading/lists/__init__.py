"""Lists of terms and of decisions, as against documents.

Long patterns are not compiled on import, since most runs read no list.
"""
