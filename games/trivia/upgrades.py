"""How a game that an earlier release stored is read. This is plain JSON, and never changes."""

from games.contract import Stored, Upgrade

OF_THE_ROUND = (
    *("terms", "title", "responses", "void", "scores", "adjustments", "missed", "kicked"),
    *("placed", "finalists", "struck_off"),
)
OF_THE_QUESTION = ("opened_at", "removed", "shown", "awaited", "waiting_since", "arrived")


def _state(old: Stored) -> Stored:
    """Format 1 kept the round's fields and the question's among all the others."""
    round = {name: old[name] for name in OF_THE_ROUND if name in old}
    round["questions"] = [_question(each) for each in old["questions"]]
    round["revealed"] = len(old["responses"]) - (old["phase"] in ("reading", "question"))
    round["last_turn"] = old["turn"]
    asking = {name: old[name] for name in OF_THE_QUESTION if name in old}
    return old | {"round": round, "asking": asking | {"is_open": old["phase"] == "question"}}


def _event(old: Stored) -> list[Stored]:
    match old["type"]:
        case "round_started":
            return [old | {"questions": [_question(each) for each in old["questions"]]}]
        case "question_replaced":
            return [old | {"question": _question(old["question"])}]
        case "revealed":
            return [{"type": "question_closed"}, old]
    return [old]


def _question(old: Stored) -> Stored:
    match old["kind"]:
        case "typed":
            fields = {"accepted": old["choices"]}
        case "number":
            fields = {"number": old["choices"][0], "tolerance": old["tolerance"]}
        case _:
            fields = {"choices": old["choices"], "correct": old["correct"]}
    return old | {"payload": {"kind": old["kind"]} | fields}


FROM_FORMAT_1 = Upgrade(state=_state, event=_event)
