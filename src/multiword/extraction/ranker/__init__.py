"""The learnt part of the default method. To extend it, start at `features.py`."""
