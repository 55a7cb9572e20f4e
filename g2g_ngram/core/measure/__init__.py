"""Kernels that compare an output with its references."""
