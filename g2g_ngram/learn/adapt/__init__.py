"""Adapting: a new model from a finished one and the user's own data."""
