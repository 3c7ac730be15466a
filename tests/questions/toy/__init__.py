"""A kind of question that the site has never heard of."""

from games.questions import Kind
from games.questions.text import invalid


class Rhyme(Kind[str], frozen=True, tag="rhyme"):
    word: str

    label = "Find a rhyme"
    field = "text"
    editor = "rhyme"
    secret_choices = erasable = True

    @property
    def choices(self):
        return (self.word,)

    @classmethod
    def from_file(cls, item):
        return cls(item.choices[0])

    @classmethod
    def from_form(cls, data):
        return cls(data["word"])

    def to_form(self):
        return {"word": self.word}

    def check(self):
        if len(self.word) < 2:
            raise invalid("A word to rhyme with needs two letters.")

    def read(self, given):
        return given.lower()

    def judge(self, rivals):
        return lambda given: given.endswith(self.word[-2:])

    def spread(self, answers):
        return [answers[self.word]]
