"""A made-up later release: this one, and a further migration."""
