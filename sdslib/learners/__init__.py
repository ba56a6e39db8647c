"""Models that learn from arrays and know nothing of text."""
