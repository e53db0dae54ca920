"""The rules of practice. Only ``seats`` checks rights; the rest trust the caller."""
