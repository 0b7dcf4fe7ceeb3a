"""The scikit-learn estimator and the spaCy component."""
