"""Questions in running text: pasted, typed, or taken from a document."""
