"""Measurements of speed, memory and quality. `python -m benchmarks --help` lists them."""
