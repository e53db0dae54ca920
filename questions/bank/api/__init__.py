"""The rules for the bank, by subject. Callers check rights first, with ``questions.courses.api.access``."""
