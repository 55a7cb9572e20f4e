"""Greeklish to Greek, and any other romanized script to its standard form."""
