"""Experiments that only the chapters need."""
