"""HTML and Markdown. Only prose changes."""
