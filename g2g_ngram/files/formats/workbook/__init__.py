"""Excel workbooks. Only the converted cells are written anew, so nothing else can be lost."""
