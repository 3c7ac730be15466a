import re
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.questions import Item
from games.questions.projections import QuestionView
from games.questions.rendering import TAGS, render, unreadable_formulas

pytestmark = pytest.mark.once


def view_of(item):
    return QuestionView.asking(item.question(), 1, 1, None)


@pytest.mark.parametrize(
    "text", ["$5 or $10", "US$5 and AU$7", "From 5$ to 10$", "$ x $", "<b>bold</b> & co", "a ` b"]
)
def test_money_and_tags_stay_text(text):
    assert render(text) == escape(text)


@pytest.mark.parametrize("text", [r"$\frac{1}{2}$", r"\(\frac{1}{2}\)", r"$$\frac{1}{2}$$"])
def test_a_formula_becomes_mathml(text):
    assert re.sub('</?mrow>| display="\\w+"', "", render(f"Is {text}?")) == (
        "Is <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>?"
    )


@pytest.mark.parametrize("formula", [r"$\frac{1$", r"$\frac{1}$", r"$\nosuch x$", r"$\def\a{b}$"])
def test_an_unreadable_formula_is_named_and_shown_as_typed(formula):
    assert (unreadable_formulas(f"A {formula} b $x$"), render(formula)) == ([formula], formula)


def test_code_keeps_its_indentation_and_has_no_formulas():
    assert render("What?\n```python\nif a<b:\n    $x$\n```") == (
        'What?<code class="block">if a&lt;b:\n    $x$</code>'
    )
    assert render("Is `$x$` so?") == 'Is <code class="inline">$x$</code> so?'


PIECES = [*'$`{}\n x<>&"', r"\(", r"\)", "```", r"\text{", r"\href{javascript:1}", "<img src=x>"]
PIECES += [r"\style{color:red}", r"\frac", "&lt;img&gt;", r"\unicode{60}", r"\hspace{999em}"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["{}", r"\({}\)", r"$\text{{{}}}$"]))
def test_nothing_but_mathml_and_code_gets_through(pieces, frame):
    for name, attributes in re.findall(r"</?(\w*)([^>]*)>", render(frame.format("".join(pieces)))):
        assert name in {*TAGS, "code"}
        assert not re.search(r"href|src| style|999", attributes)


def test_a_question_stored_as_plain_text_reads_as_it_did():
    item = Item(text="Is $x$ `y`?", choices=("$a$", "b"), correct=(0,))
    assert view_of(item).html.keys() == {"Is $x$ `y`?", "$a$"}
    assert view_of(replace(item, rich=False)).html == {}


def test_a_key_is_not_rendered_before_its_reveal():
    item = Item(text="Half?", kind="typed", choices=("$1/2$",), correct=(0,), explanation="$e$")
    view = view_of(item)
    assert view.html == {}
    view.reveal(item.question(), [], [], [])
    assert view.html.keys() == {"$1/2$", "$e$"}
