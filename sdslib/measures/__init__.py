"""Measures of rankings and summaries, and their uncertainty."""
