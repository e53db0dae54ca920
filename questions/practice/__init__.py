"""Students answer approved questions, and their answers go back to improve the bank."""
