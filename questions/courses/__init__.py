"""Courses, their classes and members, and their imported content."""
