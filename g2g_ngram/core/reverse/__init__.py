"""Kernels that go from standard text to typed text."""
