"""Summarizing a stream of documents in order: here, in several processes, or on a cluster."""
