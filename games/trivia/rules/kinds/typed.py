import unicodedata
from collections import Counter
from collections.abc import Callable, Collection

from games.contract import Refusal
from games.quizzes.text import tidy

from .base import Kind

# As long as an accepted answer may be.
MAX_TYPED_LENGTH = 500
# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark is often a vowel.
# The last is the stroke that makes "≠" of "=".
ACCENTS = dict.fromkeys(set(range(0x300, 0x370)) - {0x338})
# Letters whose accent Unicode does not take apart, and what a phone makes of plain punctuation.
LOOKALIKES = str.maketrans(
    dict(zip("øłđħı‘’“”‐–—−", "oldhi''\"\"----", strict=True)) | {"æ": "ae", "œ": "oe"}
)


def fold(text: str) -> str:
    """What is left of an answer without case, accents, spaces and invisible characters."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(ACCENTS).translate(LOOKALIKES)
    return "".join(char for char in "".join(plain.split()) if unicodedata.category(char) != "Cf")


class Typed(Kind[str]):
    field = "text"
    secret_choices = True
    open_to_appeal = True

    def read(self, given: str) -> str:
        if len(given) > MAX_TYPED_LENGTH:
            raise Refusal("invalid", "text_too_long", limit=MAX_TYPED_LENGTH)
        # PostgreSQL, for one, cannot store every control character.
        text = tidy("".join(" " if unicodedata.category(char) == "Cc" else char for char in given))
        if not fold(text):
            raise Refusal("invalid", "text_blank")
        return text

    def judge(self, rivals: Collection[str]) -> Callable[[str], bool | None]:
        accepted = set(map(fold, self.question.choices))
        return lambda given: fold(given) in accepted

    def spread(self, answers: Collection[str]) -> list[int]:
        folded = {fold(text): count for text, count in self.tally(answers)}
        # Two accepted spellings may fold alike, and nobody should be counted twice.
        return [folded.pop(fold(choice), 0) for choice in self.question.choices]

    def commonest(self, answers: Collection[str], shown: Collection[str]) -> list[tuple[str, int]]:
        """Only in words that the host wrote or picked: anyone can type anything, and in chorus."""
        vetted = {fold(text): text for text in reversed((*self.question.choices, *shown))}
        tally = ((fold(text), count) for text, count in self.tally(answers))
        return [(vetted[folded], count) for folded, count in tally if folded in vetted]

    def in_words(self, given: str) -> str:
        return given

    @staticmethod
    def tally(answers: Collection[str]) -> list[tuple[str, int]]:
        """Each different answer in its commonest spelling, with its count; the commonest first."""
        spellings: dict[str, str] = {}
        counts = Counter[str]()
        for text, count in Counter(answers).most_common():
            counts[spellings.setdefault(fold(text), text)] += count
        return counts.most_common()
