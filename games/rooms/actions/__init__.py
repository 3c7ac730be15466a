"""What each command does to a room. All of it runs in a `Batch`, under the room's lock."""
