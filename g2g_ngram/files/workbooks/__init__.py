"""Excel workbooks, read as the XML that they hold, so that any part can be given back as it was."""
