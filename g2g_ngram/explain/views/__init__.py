"""Records as reports, for a terminal, a browser or a spreadsheet."""
