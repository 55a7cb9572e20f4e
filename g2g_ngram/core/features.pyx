"""Gives Python the Feature enum of features.pxd."""

assert STYLE == <int>FIXED_FEATURES and FOREIGN_RUN + 1 == FEATURES
