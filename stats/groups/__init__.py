"""A group's pages: its members and their passes, its markbook and its league table."""
