"""A quiz with one question of each kind."""

import msgspec

from games.questions import Item
from games.quizzes import own

CHOICE = Item(text="A prime?", choices=("4", "5", "6", "7"), correct=(1, 3), explanation="Only 1.")
BOOLEAN = Item(text="Bats lay eggs.", kind="boolean", choices=("True", "False"), correct=(1,))
MULTIPLE = Item(
    text="Which are planets?",
    kind="multiple",
    choices=("Mars", "Pluto", "Venus", "Ceres"),
    correct=(0, 2),
    weight=2,
)
TYPED = Item(
    text="Brazil's largest city?", kind="typed", choices=("São Paulo", "Sampa"), correct=(0, 1)
)
NUMBER = Item(text="A marathon, in km?", kind="number", choices=("42.2",), correct=(0,))
ORDER = Item(
    text="Smallest first", kind="order", choices=("Ant", "Cat", "Horse"), correct=(0, 1, 2)
)
POLL = Item(text="Tea or coffee?", kind="poll", choices=("Tea", "Coffee", "Neither"), correct=())
EVERY_KIND = (CHOICE, BOOLEAN, MULTIPLE, TYPED, NUMBER, ORDER, POLL)
ONLY_FROM_THE_REVEAL = {
    "correct",
    "spread",
    "given",
    "right_count",
    "close_count",
    "tolerance",
    "explanation",
}

PLANT = """
import io, os, msgspec
from PIL import Image
from accounts.models import User
from games.quizzes import own
from games.questions import Item

items = msgspec.json.decode(os.environ["ITEMS"], type=list[Item])
pictures = {item.picture: io.BytesIO() for item in items if item.picture}
for colour, file in pictures.items():
    Image.new("RGB", (1200, 900), colour).save(file, "PNG")
owner = User.objects.get(username=os.environ["OWNER"])
pictures = {colour: file.getvalue() for colour, file in pictures.items()}
quiz = own.create(owner, "Friday <b>quiz</b>", [each.question() for each in items], pictures)
print(quiz.pk, *(item.picture for item in quiz.items() if item.picture))
"""


def plant(site, username, items):
    """Store a quiz whose pictures are named by colour. Returns its id, then the pictures' ids."""
    env = {"OWNER": username, "ITEMS": msgspec.json.encode(items).decode()}
    id, *pictures = site.manage("shell", "-v0", "-c", PLANT, env=env).stdout.split()
    return int(id), *pictures


def create_quiz(owner, title, items, *pictures, **options):
    return own.create(owner, title, [item.question() for item in items], *pictures, **options)
