"""Pairs and text in, a model out."""
