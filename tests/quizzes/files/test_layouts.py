"""Running text, in the layouts that people and chatbots use."""

import pytest

from games.quizzes import formats

from .support import keyed, read

pytestmark = pytest.mark.once

FISH = ("Which is a fish?", "choice", "Trout")
BIRD = ("Which is a bird?", "choice", "Heron")
LOUVRE, TIN = ("Where is the Louvre?", "typed", "Paris"), ("What is Sn?", "typed", "Tin")
ASKED = "1. Which is a fish?\na) Otter\nb) Trout\n\n2. Which is a bird?\na) Heron\nb) Otter\n\n"

# Each is written twice over, to see that a question ends where the next begins.
FISH_LAYOUTS = [
    "Which is a fish?\nA. Otter\nB. Trout\nANSWER: B",
    "Q{n}. Which is a fish?\n(a) Otter\n(b) Trout\nAns. (b)",
    "Q{n}: Which is a fish?\nA: Otter\nB: Trout\nCorrect: B",
    "Question {n}:\nWhich is a fish?\nA - Otter\nB - Trout\nThe correct answer is B.",
    "{n}) Which is a fish?\n1) Otter\n2) Trout\nAnswer: 2",
    "{n}. Which is a fish?\n   1. Otter\n   2. **Trout**",
    "{n}.- Which is a fish?\na.- Otter\nb.- Trout\nRespuesta correcta: b",
    "{n}\\. Which is a fish?\n\nA) Otter\n\nB) Trout\n\n*Answer*: B",
    "**{n}.** Which is a fish?\n- A) Otter\n- **B) Trout**",
    "**Q{n}:** Which is a *fish*?  \na) Otter  \nb) __Trout__ ✅  \n\n---",
    "### {n}. Which is a fish?\n\n- A) Otter\n- B) Trout\n\n**Correct Answer: B) Trout**",
    "### Question {n}: Rivers\n**Which is a fish?**\n\nA) Otter\nB) Trout ✅\n**Answer: B**",
    "## Which is a fish?\n- [ ] Otter\n- [x] Trout",
    "#### Q{n}. Which is a fish?\n\n- [ ] Otter\n- [x] Trout\n\n[Reference](https://example.org)",
    "{n}. Which is a fish?\n* Otter\n* Trout (correct)",
    "{n}. Which is a fish?\n• Otter\n• Trout\nAnswer: trout.",
    "{n}. Which is a fish?\na. Otter\nb. Trout*",
    "{n}. Which is a fish?\na. Otter\n* b. Trout",
    "{n}. Which is a fish? a) Otter b) Trout\nAnswer: b",
    "{n}. Which is a fish? A) Otter, B) Trout (Answer: B)",
    "{n}. Which is a fish?\nA. Otter B. Trout C. Heron\nAnswer - B",
    "{n}. Which is a fish?\nOptions: Otter, Trout, Heron\nAnswer: Trout",
    "{n}. Which is a fish?\n**Options:**\nA) Otter\nB) Trout\nAnswer: Option B",
    "{n}. Which is a fish?\nOtter\nTrout\nHeron\nAnswer: B",
    "Which is a fish?\nOtter\n*Trout",
    "({n}) Which is a fish? (2 points)\nOtter\nTrout\n2",
    "**Q{n}.** Which is a ~~mammal~~ [fish](https://example.org)?\n`A) Otter  B) Trout`\nAnswer: B",
    "## {n}. Which is a fish?\n**Niveau :** Facile\n- **A.** Otter\n- **B.** Trout\nRéponse : B",
    "Which is a fish?\na) Otter\n*b) Trout",
    "Q: Which is a fish?\na) Otter\nb) Trout\nA: b",
    "{n}. Which is a fish?\nA) Otter\nB) Trout\n"
    "<details><summary>Answer</summary>\n\nB\n\n</details>",
    "{n}. Which is a fish?\nA) Otter\nB) Trout\n"
    "<details>\n<summary>Answer</summary>\n**Correct: B**",
    "{n}. Which is a fish?\nA) Otter\nB) Trout\n> **Answer:** B – it has gills",
    "{n}. Which is a fish?\nA) Otter\nB) Trout\nAnswer: B\n"
    "**Why not:**\n- A) is a mammal\n- B) swims",
    "- Which is a fish?\n  - Otter\n  - **Trout**",
    "Frage {n}: Which is a fish?\na) Otter\nb) Trout\nRichtige Antwort: b",
    "{n}. Which is a fish?\na) Otter\nb) Trout\nBonne réponse : b",
    "Which is a fish?\nA) Otter\nB) Trout\nAnswer: B\nExplanation: It has gills,\nand fins too.",
]
LOUVRE_LAYOUTS = [
    "Q{n}. Where is the Louvre?\nA{n}. Paris",
    "Q. Where is the Louvre?\nA. Paris",
    "P: Where is the Louvre?\nR: Paris",
    "**Q:** Where is the Louvre?\n**A:** Paris",
    "{n}. Where is the Louvre? Answer: Paris",
    "{n}. Where is the Louvre? (Paris)",
    "{n}. Where is the Louvre? - Paris",
    "{n}. Where is the Louvre? **Paris**",
    "{n}. Where is the Louvre?\n   - Paris",
    "{n}. Where is the Louvre?\n   - **Answer:** Paris.",
    "{n}. Where is the Louvre?\n→ Paris",
    "{n}. Where is the Louvre?\nParis",
    "{n}.\tWhere is the Louvre?\tParis",
    "Where is the Louvre?\nParis",
    "Where is the Louvre? Paris",
    "Where is the Louvre?;Paris",
    "Question: Where is the Louvre?\nAnswer:\nParis",
    "# Question {n}\nWhere is the Louvre?\n\n---\n### Question {n} Answer\n\nParis",
]


@pytest.mark.parametrize("between", ["\n", "\n\n"], ids=["tight", "spaced"])
@pytest.mark.parametrize(
    ("layout", "question"),
    [(each, FISH) for each in FISH_LAYOUTS] + [(each, LOUVRE) for each in LOUVRE_LAYOUTS],
)
def test_a_layout_gives_its_question_alone(layout, question, between):
    reading = read(between.join(layout.format(n=n) for n in (1, 2, 3)))
    assert (keyed(reading), reading.skipped) == ([question] * 3, [])
    assert {item.choices[0] for item in reading.items} <= {"Otter", "Paris"}


@pytest.mark.parametrize(
    "keys",
    [
        "Answers\n1. b\n2. a",
        "1. b\n2. a",
        "**Answer Key:**\n\n1) B) Trout\n2) A) Heron",
        "## Answer key\n\n1-B · 2-A",
        "Answers: 1b, 2a",
        "Answers: B, A",
        "## Answers\n\n| Q | A | Q | A |\n|---|---|---|---|\n| 1 | B | 2 | A |",
        "Answers\nB\nA",
        "### Answer Key\n1. **B** — it has gills.\n2. **A**.",
        "## Answers\n| Question | Answer | Why |\n|---|---|---|\n| 1 | B | Gills |\n| 2 | A | |",
        "Soluciones:\n1. Which is a fish? Trout\n2. Which is a bird?\nRespuesta: Heron",
    ],
)
def test_keys_may_follow_all_the_questions(keys):
    reading = read(f"{ASKED}{keys}\n\nWould you like more?")
    assert (keyed(reading), reading.skipped) == ([FISH, BIRD], [])


@pytest.mark.parametrize(
    "night",
    [
        "Round 1: Art\n1. {a}\n\nRound 2: Metals\n1. {b}\n\n"
        "Answers\nRound 1\n1. Paris\nRound 2\n1. Tin",
        "Round 1 - Art\n1. {a}\nRound 1 answers\n1. Paris\n\n"
        "Round 2 - Metals\n1. {b}\nAnswers\n1. Tin",
        "# Quiz\n## 1. Art\n1. {a}\n> Paris\n## 2. Metals\n1. {b}\n> Tin",
        "Quiz\n\nArt\n1. {a}\nA: Paris\n\nMetals\n1. {b}\nA: Tin",
        "**Art**\n1. {a}\nAnswer: Paris\n\n**Metals**\n\n2. {b}\nAnswer: Tin",
        "## Art\n|Q|A|\n|--|--|\n|{a}|Paris|\n## Metals\n|Q|A|\n|--|--|\n|{b}|Tin|\n\nEnjoy!",
        "Round 1: Art\n{a}\nAnswer: Paris\n\nMetals\n{b}\nAnswer: Tin",
        "Question,Answer\nRound 1: Art,\n{a},Paris\nRound 2: Metals,\n{b},Tin",
    ],
)
def test_a_heading_begins_a_round(night):
    reading = read(night.format(a=LOUVRE[0], b=TIN[0]))
    assert (keyed(reading), reading.skipped) == ([LOUVRE, TIN], [])
    assert [item.round for item in reading.items] == ["Art", "Metals"]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "Who?\nA. John F. Kennedy\nB. Robert C. Lee\nAnswer: B",
            ("Who?", "choice", "Robert C. Lee"),
        ),
        ("Who?\na) x\nb) y\nc) Both a) and b)\nAnswer: c", ("Who?", "choice", "Both a) and b)")),
        ("Type?\na) int\nb) int*\nc) char\nAnswer: a", ("Type?", "choice", "int")),
        ("Type?\na) int\nb) int*\nc) char\nAnswer: b", ("Type?", "choice", "int*")),
        ("What is 2*3*4?\nAnswer: 2**3*3", ("What is 2*3*4?", "typed", "2**3*3")),
        ("Is __init__ a ____?\nAnswer: `method`", ("Is __init__ a ____?", "typed", "method")),
        ("Round 47 to tens.\nAnswer: 50", ("Round 47 to tens.", "typed", "50")),
        ("3.5 + 1 = ?\nAnswer: 4.5", ("3.5 + 1 = ?", "typed", "4.5")),
        (
            "Which tag is <b>?\nA. <b>x</b>\nB. <br>\nAnswer: A",
            ("Which tag is <b>?", "choice", "<b>x</b>"),
        ),
        ("Ice is hot.\nAnswer: False. It is cold.", ("Ice is hot.", "boolean", "False")),
        (
            "True or false: ice is hot.\nAnswer: F",
            ("True or false: ice is hot.", "boolean", "False"),
        ),
        ("El sol es frío.\nRespuesta: Falso", ("El sol es frío.", "boolean", "Falso")),
        ("Primes?\nA) 2\nB) 4\nC) 5\nAnswer: A and C", ("Primes?", "multiple", "2", "5")),
        ("Primes?\nA) 2\nB) 4\nC) 5\nAnswers: A) 2, C) 5", ("Primes?", "multiple", "2", "5")),
        ("A prime?\nA) 2\nB) 4\nC) 5\nAnswer: A or C", ("A prime?", "choice", "2", "5")),
        ("Who?\nAnswer: Lenin (accept Ulyanov)", ("Who?", "typed", "Lenin", "Ulyanov")),
        ("Sn?\nAnswer: Tin (a metal)", ("Sn?", "typed", "Tin (a metal)", "Tin")),
        (
            "1. Which?\n1. x\n2. y\na) 1 only\nb) both\nAnswer: b",
            ("Which?\n1. x\n2. y", "choice", "both"),
        ),
        (
            "1. It prints?\n\n```py\nif x:\n    a = 1\n```\n\nA) 1\nB) 2\nAnswer: B",
            ("It prints?\n```py\nif x:\n    a = 1\n```", "choice", "2"),
        ),
    ],
)
def test_what_only_looks_like_a_label_or_a_mark_stays(text, question):
    reading = read(text)
    assert (keyed(reading), reading.skipped) == ([question], [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1. Which?\na) x\nb) z\nAnswer: a) z", "names none"),
        ("1. Which?\n*a) x\nb) y\nAnswer: b", "the key names another"),
        ("1. Which?\n**a) x**\n**b) y**", "No answer is marked"),
        ("1. Which?\nExplain your answer.", "has no answer"),
        ("1. Which?\nAnswer: B", "but no choices"),
    ],
)
def test_what_is_in_doubt_is_named_by_its_line_and_can_be_mended(text, reason):
    reading = read(f"{ASKED.replace('b) T', '*b) T').replace('a) H', '*a) H')}{text}")
    [(where, said)] = reading.skipped
    assert (keyed(reading), where, reason in said) == ([FISH, BIRD], "line 9", True)
    assert formats.source_of(reading.entries[2]).startswith(text)
    formats.mend(reading, 2, "Where is the Louvre?\nAnswer: Paris\n\nWhat is Sn?\nAnswer: Tin")
    assert (keyed(reading), reading.skipped) == ([FISH, BIRD, LOUVRE, TIN], [])


def test_a_key_that_could_be_either_rounds_is_given_to_neither():
    reading = read("Round 1\n1. Who?\nRound 2\n1. Where?\n\nAnswers\n1. Paris")
    assert (reading.items, len(reading.skipped)) == ([], 2)


def test_whatever_is_left_out_gets_a_note():
    reading = read("Sure! Here you are:\n\n# Art\n\n1. Where is the Louvre?\nA: Paris\n\nHave fun!")
    assert (reading.title, keyed(reading), reading.items[0].explanation) == ("Art", [LOUVRE], "")
    assert reading.notes == [
        ("line 1", "“Sure! Here you are:” was left out."),
        ("line 8", "“Have fun!” was left out."),
    ]
