"""Workbooks and CSV: from bytes to rows of text, from rows to questions, and back."""
