"""Thin layers over the public API, one optional dependency a module."""
