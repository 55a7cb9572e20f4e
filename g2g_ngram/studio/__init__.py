"""The service with a page for studying and mending a model. It needs the extra `[studio]`."""
