"""A local page and JSON API over one model. It needs the extra `[studio]`."""
