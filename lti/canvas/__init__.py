"""Canvas's REST API: connecting an instructor, importing a course, and pushing quizzes."""
