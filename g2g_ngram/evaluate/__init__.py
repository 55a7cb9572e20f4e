"""Metrics and error analysis. Import the module you need: some of them load numpy."""
