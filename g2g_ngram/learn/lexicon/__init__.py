"""Text and lists into words: which exist, and how common they are."""
