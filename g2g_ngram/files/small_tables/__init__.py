"""How tables are read from text, however they were saved."""
