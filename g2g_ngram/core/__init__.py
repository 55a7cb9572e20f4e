"""Cython kernels: integers and read-only arrays in, no GIL while they work."""
