"""The HTTP API over one model, and its server. It needs the extra `[serve]`."""
