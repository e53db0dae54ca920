"""Marking a student's response. A wrong mark, either way, is the worst fault here."""
