"""Extractive single-document summarization."""

__version__ = "0.1.0"
