"""Django's PostgreSQL backend, quick to notice that the server has gone or come back."""
