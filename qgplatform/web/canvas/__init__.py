"""The pages for connecting to Canvas, importing from it and sending quizzes to it."""
