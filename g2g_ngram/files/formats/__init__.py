"""A module for each format of which only a part is converted."""
