"""The WebSockets: who is behind each, what it may send, and the frames that it gets."""
