"""A course's questions, their reviews, and the quizzes made of them."""
