"""What a scripted player does about a frame. They know no answers and have no strategy."""

import random
from collections.abc import Callable
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

GUESSES = ("Paris", "Blue", "Seven", "No idea")


def move_for(frame: Json) -> Json | None:
    choose = GAMES.get(frame["room"]["game"])
    return choose(frame) if choose and frame["you"] and not frame["room"]["paused"] else None


def _trivia(frame: Json) -> Json | None:
    game = frame["game"]
    if game["phase"] != "question" or frame["you"]["answer"] is not None:
        return None
    return {"type": "answer", "turn": game["turn"], **_guess(game["question"])}


def _guess(question: Json) -> Json:
    left = [i for i in range(len(question["choices"])) if i not in question["removed"]]
    match question["kind"]:
        case "typed":
            return {"text": random.choice(GUESSES)}
        case "number":
            return {"number": random.randint(1, 100)}
        case "order":
            return {"choices": random.sample(left, len(left))}
        case "multiple":
            return {"choices": random.sample(left, random.randint(1, len(left)))}
        case _:
            return {"choice": random.choice(left)}


def _sos(frame: Json) -> Json | None:
    game = frame["game"]
    if game["to_move"] != frame["you"]["player"]:
        return None
    rows = enumerate(game["grid"])
    row, column = random.choice([(r, c) for r, line in rows for c in _empty(line)])
    where = {"row": row, "column": column}
    return {"type": "place", "turn": game["turn"], **where, "letter": random.choice("SO")}


def _empty(line: str) -> list[int]:
    return [column for column, cell in enumerate(line) if cell == "."]


def _poker(frame: Json) -> Json | None:
    game, you = frame["game"], frame["you"]
    if you["seat"] is None:
        taken = {each["seat"] for each in game["seats"]}
        free = [seat for seat in range(frame["room"]["settings"]["seats"]) if seat not in taken]
        return {"type": "sit", "seat": random.choice(free)} if free else None
    if not (options := you["options"]):
        return None
    moves: list[Json] = [{"type": "call"}] * 4
    if options["fold"] and options["call"]:
        moves.append({"type": "fold"})
    if options["min_raise"]:
        moves.append({"type": "raise", "to": options["min_raise"]})
    return {**random.choice(moves), "turn": game["turn"]}


GAMES: dict[str, Callable[[Json], Json | None]] = {"trivia": _trivia, "sos": _sos, "poker": _poker}
