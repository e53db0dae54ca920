"""Exporting, erasing and ageing out what is stored, and keeping it out of logs: see docs/privacy.md."""
