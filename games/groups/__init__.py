"""Classes and leagues, and who belongs to them. Their pages are in `stats.groups`."""
