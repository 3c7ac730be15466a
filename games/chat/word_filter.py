"""The word filter. It matches whole words, so Scunthorpe passes."""

import unicodedata

import regex

from accounts.names import fold

from .models import WordList

_WORD = regex.compile(r"[\p{L}\p{M}]+|\p{N}+")
_ACCENT = regex.compile(r"[\u0300-\u036f]")


class WordFilter:
    def __init__(self, entries: str) -> None:
        self._entries = {_words_in(line): line.strip() for line in entries.splitlines()}
        self._lengths = sorted({len(words) for words in self._entries if words})

    @classmethod
    def load(cls) -> "WordFilter":
        return cls((WordList.objects.first() or WordList()).words)

    def find(self, text: str) -> str | None:
        """An entry of the list that is in `text`."""
        words = _words_in(text)
        runs = (words[start : start + n] for n in self._lengths for start in range(len(words)))
        return next((self._entries[run] for run in runs if run in self._entries), None)


def _words_in(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFD", fold(text)))))
