"""A module or folder for each format of which only a part is converted. table.py lists them."""
