"""Blind rating, on plain values: the rating studies and the quality benchmark both run on it.

SciPy and scikit-learn take a second to load, so each is imported in the function that calls it.
"""
