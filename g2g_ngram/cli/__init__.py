"""The `g2g` command: one module a subcommand, each a thin layer over the public API."""
