"""The rules for studies, by subject. Callers check an instructor's rights first; a rater has only a link."""
