"""A PDF holds only placed letters. These modules find its lines, then its order, then its blocks."""
