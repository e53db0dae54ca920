"""OpenStax books, in CNXML."""
