"""What a table cannot say about a language's spelling. A recipe names one of these modules."""
