"""One question of someone's own quiz, as importers, the editor and the game all see it.

It imports no Django, so that rules and `import_quiz --dry-run` can use it.
"""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct, json

Kind: TypeAlias = Literal["choice", "boolean", "multiple", "typed", "number", "order", "poll"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Item(Struct, frozen=True, kw_only=True, gc=False):
    """What `choices` and `correct`, their indexes, hold depends on the kind:

    choice    2 to 6 choices. Any one of `correct` is right.
    boolean   Two choices, such as True and False, and one correct.
    multiple  2 to 6 choices. Exactly those in `correct` must be selected.
    typed     The accepted answers, all correct.
    number    The number, written with a decimal point, and correct.
    order     2 to 6 choices in their right order, all correct.
    poll      2 to 6 choices, none correct.
    """

    text: str
    kind: Kind = "choice"
    choices: tuple[str, ...]
    correct: tuple[int, ...]
    # None takes the room's time.
    seconds: int | None = None
    # What the room's points are multiplied by.
    weight: Literal[0, 1, 2] = 1
    # For a number: any answer this close is right. With None, the nearest answers are.
    tolerance: float | None = None
    explanation: str = ""
    # A stored picture's id; or, on its way in or out, its name in an archive.
    picture: str | None = None
    alt: str = ""

    @property
    def size(self) -> int:
        """The bytes that its text takes in an archive, which is what the quota counts."""
        return len(json.encode((self.text, self.explanation, self.alt, *self.choices)))
