"""What `serve` is made of: the server, its guards, and what it tells the operator."""
