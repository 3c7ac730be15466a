"""The host's report on a room's finished trivia rounds: one `Report`, as a page or as files."""
