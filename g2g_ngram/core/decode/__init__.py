"""The candidates of a line into its best output, and a trace of that search."""
