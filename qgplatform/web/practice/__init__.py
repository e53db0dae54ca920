"""The pages on which students practise, and those on which their instructors see how it goes."""
