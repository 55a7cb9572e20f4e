"""Pairs into rules: how people type."""
