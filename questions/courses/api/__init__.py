"""The rules for courses, by subject. ``access`` decides who may do what; the rest trust their caller."""
