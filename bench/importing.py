"""Whether reading a quiz file takes time in proportion to its questions.

Run `python -m bench.importing`. It fails if ten times the questions take over 12 times as long.
"""

import gc
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import mean, median

import django

from games.questions import Item

FEW, MANY = 2_000, 20_000
MAX_RATIO = 12
ROUNDS = 3

Writer = Callable[[list[Item]], bytes]


def quiz(count: int) -> list[Item]:
    return [
        Item(
            text=f"Which of these is the café’s dish number {number}?",
            choices=tuple(f"Dish {number} {side}" for side in ("hot", "cold", "raw", "fried")),
            correct=(number % 4,),
        )
        for number in range(count)
    ]


def right(item: Item) -> str:
    return item.choices[item.correct[0]]


def lettered(item: Item, mark: str) -> str:
    pairs = zip("ABCD", item.choices, strict=True)
    return "".join(f"{letter}{mark} {choice}\n" for letter, choice in pairs)


def csv(item: Item) -> str:
    return f'"{item.text}",{",".join(item.choices)},{item.correct[0] + 1}'


def gift(item: Item) -> str:
    answers = (("=" if choice == right(item) else "~") + choice for choice in item.choices)
    return f"{item.text} {{{' '.join(answers)}}}\n"


def aiken(item: Item) -> str:
    return f"{item.text}\n{lettered(item, '.')}ANSWER: {'ABCD'[item.correct[0]]}\n"


def opentriviaqa(item: Item) -> str:
    return f"#Q {item.text}\n^ {right(item)}\n{lettered(item, '')}"


def opentdb(items: list[Item]) -> bytes:
    results = [
        {
            "question": item.text,
            "correct_answer": right(item),
            "incorrect_answers": [choice for choice in item.choices if choice != right(item)],
        }
        for item in items
    ]
    return json.dumps({"results": results}).encode()


def lines(write: Callable[[Item], str], header: str = "") -> Writer:
    return lambda items: "\n".join([header, *map(write, items)]).encode()


def measure(write: Writer) -> tuple[float, float, float]:
    """The median seconds for each size, and the median of the rounds' ratios."""
    from games.quizzes import formats

    def seconds(data: bytes, items: list[Item]) -> float:
        gc.collect()
        start = time.perf_counter()
        reading = formats.read(data)
        taken = time.perf_counter() - start
        if list(map(right, reading.items)) != list(map(right, items)):
            sys.exit(f"{reading.format} was misread.")
        return taken

    few, many = ((write(items), items) for items in (quiz(FEW), quiz(MANY)))
    seconds(*few)  # Warms up.

    def around() -> float:
        return mean(seconds(*few) for _ in range(MANY // FEW // 2))

    # Both sizes get the same amount of work, the small on both sides of the large, so that
    # the machine's drift and hiccups fall on them alike.
    rounds = [(around(), seconds(*many), around()) for _ in range(ROUNDS)]
    pairs = [((before + after) / 2, large) for before, large, after in rounds]
    small, large = (median(times) for times in zip(*pairs, strict=True))
    return small, large, median(large / small for small, large in pairs)


def main() -> None:
    from games.quizzes import formats

    writers: dict[str, Writer] = {
        "xlsx": lambda items: formats.workbook("Benchmark", items),
        "CSV": lines(csv, "Question,A,B,C,D,Correct answer"),
        "GIFT": lines(gift),
        "Aiken": lines(aiken),
        "OpenTriviaQA": lines(opentriviaqa),
        "Open Trivia DB": opentdb,
    }
    print(f"| Format | {FEW:,} questions | {MANY:,} questions | Ratio |\n|---|---|---|---|")
    ratios = []
    for name, write in writers.items():
        small, large, ratio = measure(write)
        print(f"| {name} | {small:.3f} s | {large:.2f} s | {ratio:.1f} |", flush=True)
        ratios.append(ratio)
    if max(ratios) > MAX_RATIO:
        sys.exit(f"A ratio is over {MAX_RATIO}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="triviasite.settings", TRIVIASITE_DATA_DIR=folder)
        django.setup()
        main()
