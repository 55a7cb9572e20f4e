"""Reports and their HTML. They are drawn from plain data, so that a Result can show itself."""
