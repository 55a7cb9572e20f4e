"""How pairs, word lists, mappings and rules are read, however they were saved."""
