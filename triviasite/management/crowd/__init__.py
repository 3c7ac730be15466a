"""Scripted players, for trying a room out without a room full of phones."""
