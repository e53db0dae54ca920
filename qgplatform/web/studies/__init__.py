"""The pages of rating studies, for instructors and for raters."""
