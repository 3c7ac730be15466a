"""The one write path: a room's queue, its commit, its journal, and each process's copy of it."""
