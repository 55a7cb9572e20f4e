"""Reading and writing the files that people bring. Nothing here knows about models."""
