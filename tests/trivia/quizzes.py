"""A quiz with one question of each kind."""

import msgspec

from games.questions import Clip, Item
from games.quizzes import own
from games.quizzes.clips import store as store_clip
from games.quizzes.pictures import store as store_picture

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
MATCH = Item(
    text="Match the capitals",
    kind="match",
    choices=("Peru -> Lima", "Chad -> N'Djamena", "Fiji -> Suva", "Laos -> Vientiane", "-> Oslo"),
    correct=(0, 1, 2, 3, 4),
)
CLOUD = Item(text="Tonight, in a word?", kind="cloud", choices=(), correct=())
OPEN = Item(text="Why is the sky blue?", kind="open", choices=(), correct=())
SLIDE = Item(text="Half time", kind="slide", choices=(), correct=(), explanation="Get a drink.")
TUNE = Item(
    text="Name that tune",
    choices=("Waterloo", "Fernando"),
    correct=(0,),
    clip=Clip(id="tune", start=0.5, end=1.5, text="A buzz."),
)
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
import os, msgspec
from accounts.models import User
from games.questions import Item
from tests.quizzes.own.support import picture, sound
from tests.trivia.quizzes import create_quiz

items = msgspec.json.decode(os.environ["ITEMS"], type=list[Item])
colours = {colour for item in items for colour in item.question().pictures}
pictures = {colour: picture((1200, 900), colour=colour) for colour in colours}
clips = {item.clip.id: sound(3) for item in items if item.clip}
owner = User.objects.get(username=os.environ["OWNER"])
quiz = create_quiz(owner, "Friday <b>quiz</b>", items, pictures, clips)
print(quiz.pk, *(item.picture for item in quiz.items() if item.picture))
"""


def plant(site, username, items):
    """Store a quiz whose pictures are named by colour. Returns its id, then the pictures' ids."""
    env = {"OWNER": username, "ITEMS": msgspec.json.encode(items).decode()}
    id, *pictures = site.manage("shell", "-v0", "-c", PLANT, env=env).stdout.split()
    return int(id), *pictures


def create_quiz(owner, title, items, pictures=(), clips=(), **options):
    """`pictures` and `clips` give the bytes of each name that the items use."""
    ids = {name: store_picture(owner, pictures[name]) for name in pictures}
    ids |= {name: store_clip(owner, [clips[name]]).pk for name in clips}
    questions = [(item.with_files(ids) if ids else item).question() for item in items]
    return own.create(owner, title, questions, **options)
