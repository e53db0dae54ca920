"""One module for each format that questions are exported to; `questions.formats.writing` lists them."""
