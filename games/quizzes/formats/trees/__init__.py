"""Questions in JSON and XML."""
