"""Measures Rollbook beside its peers: `python -m benchmarks [topic ...]`."""
