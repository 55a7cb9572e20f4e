"""Gives Python the enums of drafts.pxd."""
