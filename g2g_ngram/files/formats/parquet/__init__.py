"""Parquet. Extra: `[parquet]`."""
