"""Writes TypeScript's view of the frames from their structs, for `make lint` to check scripts by.

`tsconfig.json` lays the output over `static/js`, so that each folder can import `./frames.js`.
"""

import json
import os
from pathlib import Path

import django
from msgspec import inspect

OUTPUT = Path(__file__).resolve().parents[2] / "build/types"

SHARED = """
export type State<G extends Game = Game, Y extends You = You, S = object> =
  Omit<StateFrame, "room" | "game" | "you"> &
  { room: Omit<Room, "settings"> & { settings: S }; game: G; you: Y | null };
export type Command = { type: string } & Record<string, unknown>;
"""
OF_A_GAME = """
export type State = import("../frames.js").State<Game, You, Settings>;
"""


def folders():
    """For each folder, the structs by the names that its scripts use, and what else it needs."""
    from games import contract
    from games.chat import frames as chat
    from games.live.sockets import frames as live
    from games.poker import projections as poker
    from games.poker.rules import position
    from games.questions.projections import QuestionView
    from games.sos import projections as sos
    from games.sos.rules.state import Placement
    from games.trivia import projections as trivia

    def game(name, view, you, **others):
        settings = contract.GAMES[name].settings_type
        return {"Game": view, "You": you, "Settings": settings, **others}, OF_A_GAME

    shared = {"StateFrame": live.StateFrame, "Room": live.RoomView, "Team": live.TeamView}
    shared |= {"Ack": live.Ack, "Refusal": live.Error, "Question": QuestionView}
    shared |= {"Game": contract.View, "Person": live.Named, "You": contract.You}
    of_chat = {"Message": chat.Said, "Entry": chat.Entry, "Status": chat.Status}
    of_chat |= {
        "Online": chat.Online,
        "Frame": chat.Said | chat.Status | chat.Online | chat.Removed,
    }
    of_poker = {"Seat": poker.SeatView, "Hand": poker.HandView}
    of_poker |= {"Step": position.Step, "Award": position.Award}
    return {
        ".": (shared, SHARED),
        "chat": (of_chat, ""),
        "trivia": game("trivia", trivia.View, trivia.You, Row=trivia.Row, Question=QuestionView),
        "sos": game("sos", sos.View, sos.You, Row=sos.Row, Move=Placement),
        "poker": game("poker", poker.TableView, poker.PokerYou, **of_poker),
    }


def spelled(kind):
    match kind:
        case inspect.StructType():
            tag = [f'{kind.tag_field}: "{kind.tag}"'] if kind.tag else []
            return "{ " + "; ".join([*tag, *(_field(kind, each) for each in kind.fields)]) + " }"
        case inspect.Metadata():
            return spelled(kind.type)
        case inspect.UnionType():
            return " | ".join(map(spelled, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.TupleType():
            return f"[{', '.join(map(spelled, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {spelled(kind.value_type)}>"
        case inspect.CollectionType():
            return f"({spelled(kind.item_type)})[]"
        case inspect.IntType() | inspect.FloatType():
            return "number"
        case inspect.StrType():
            return "string"
        case inspect.BoolType():
            return "boolean"
        case inspect.NoneType():
            return "null"
        case inspect.AnyType() | inspect.RawType():
            return "unknown"
    raise TypeError(f"Teach this function to spell {kind}.")


def _field(struct, field):
    omits_defaults = struct.cls.__struct_config__.omit_defaults
    is_unset = not field.required and field.default is field.default_factory is inspect.NODEFAULT
    may_be_missing = is_unset or (omits_defaults and not field.required)
    return f"{field.encode_name}{'?' * may_be_missing}: {spelled(field.type)}"


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    for folder, (names, rest) in folders().items():
        lines = (f"export type {n} = {spelled(inspect.type_info(t))};\n" for n, t in names.items())
        (OUTPUT / folder).mkdir(parents=True, exist_ok=True)
        (OUTPUT / folder / "frames.d.ts").write_text("".join(lines) + rest, "utf-8")


if __name__ == "__main__":
    main()
