"""What people call the parts of a question, in a sheet's headers and in a text's labels.

The languages are English, Spanish, French, German, Italian, Portuguese, Dutch, Polish, the
Scandinavian ones and Russian. Patterns are matched against `words`, and so have no accents.
"""

import re
import unicodedata
from functools import lru_cache

from games.questions.spelling import ACCENTS, LETTERS

LONGEST_NAME = 200
REMARK = re.compile(r"\(.*|\s[-–—]\s.*(max|least|sec).*", re.DOTALL | re.IGNORECASE)

FOREIGN_QUESTION = (
    "preguntas?|enunciado|fragen?|domand[ae]|perguntas?|questao|vraag|pytanie|fraga|sporsmal"
    "|sporgsmal|вопрос"
)
ANSWER = (
    "(?:answers?|ans|responses?|respuestas?|reponses?|antwort(?:en)?|rispost[ae]|respostas?"
    "|antwoord(?:en)?|odpowiedzi?|svar|ответы?)"
)
OPTION = (
    "(?:options?|opts?|choices?|alternatives?|opcion(?:es)?|alternativas?|choix|propositions?"
    "|optionen|auswahl|opzion[ei]|opcao|opcoes|opties?|opcja|alternativ|варианты?)"
)
EITHER = f"(?:{ANSWER}|{OPTION})"
RIGHT = (
    "(?:correct[aeo]?s?|right|accepted|good|bonnes?|justes?|richtige?|korrekte?|corrett[ae]|esatta"
    "|giusta|correta|certa|juiste?|goede?|poprawna|prawidlowa|ratt|riktig|правильныи|верныи)"
)
WRONG = (
    "(?:incorrect[ae]?s?|wrong|false|falsas?|mauvaises?|fausses?|falsche?|errat[ae]|sbagliat[ae]"
    "|erradas?|incorretas?|foute?|bledna|fel|неправильныи)"
)
SOLUTION = "(?:solutions?|solucion(?:es)?|losung(?:en)?|soluzion[ei]|solucao|gabarito|oplossing)"
ROUND = "(?:round|ronda|manche|runde|ronde|rodada|runda|раунд)"

ROLES = {
    "number": r"(question |q |s |sr )?(#|no|nr|num|number|numero|nummer|id)",
    "question": r"(quiz |trivia )?questions?( text| title| stem)?|q|mcq|prompt|stem|term|front"
    rf"|{FOREIGN_QUESTION}",
    "kind": r"(question )?(type|kind)|tipo|typ",
    "key": rf"({RIGHT}( {EITHER})?|{EITHER} {RIGHT}|{ANSWER}|(answer )?key|{SOLUTION}|clave"
    r"|definition|back)( (numbers?|no|#|position|index|idx|indices|letters?|text))?",
    "choices": rf"(answer |possible )?{OPTION}|possible answers|antwortmoglichkeiten",
    "wrong": rf"({WRONG}( {EITHER})?|{EITHER} {WRONG}|distract(or|eur)s?)( #)? ?([0-9]+|[a-j])?",
    "seconds": r"(time|timer|duration)( limit)?( in)?( s| secs?| seconds)?|seconds|secs|tiempo"
    r"|segundos|temps|secondes|zeit|sekunden|tempo|tijd|czas",
    "points": r"points?|puntos|punkte|punti|pontos|punten",
    "tolerance": r"tolerance|tolerancia|toleranz",
    "marking": r"marking",
    "worth": r"worth|points each",
    "reveal": r"reveal",
    "notes": r"((host|quizmaster)( s)? )?notes|notas",
    "plain": r"plain text",
    "explanation": r"(answer )?explanation|feedback|rationale|reason(ing)?|why|fun fact|comments?"
    r"|explicacion|justificacion|explication|erklarung|begrundung|spiegazione|explicacao|uitleg",
    "round": rf"{ROUND}( name| title)?",
    "picture": r"(image|picture|photo|media)( link| url)?|imagen|bild",
    "alt": r"(image|picture) description|alt( text)?",
    "category": r"category|categoria|categorie|kategorie|topics?|themes?|temas?|thema|genre|tags",
    "difficulty": r"difficulty|dificultad|difficulte|schwierigkeit|level|niveau|nivel",
}
PATTERNS = {role: re.compile(pattern) for role, pattern in ROLES.items()}
CHOICE = re.compile(rf"((answer |possible )?{EITHER}( #| no)? ?)?(?P<place>[1-9][0-9]?|[a-j])")

TRUE_AND_FALSE = [
    ("True", "False"),
    ("Verdadero", "Falso"),
    ("Vrai", "Faux"),
    ("Wahr", "Falsch"),
    ("Richtig", "Falsch"),
    ("Vero", "Falso"),
    ("Verdadeiro", "Falso"),
]
TRUTH_PAIRS = {frozenset(map(str.casefold, pair)) for pair in TRUE_AND_FALSE}
ASKS_FOR_SEVERAL = re.compile(
    r"\b(select|choose|pick|tick|check|mark) (all|two|three|[23])\b|all that apply"
    r"|(selecciona|marca|elige|seleccione|marque) (todas|todos|dos)|toutes les r|alle zutreffenden",
    re.IGNORECASE,
)


def words(name: str) -> str:
    """So that `answer_3` and `Answer 3 - max 75 characters` are both `answer 3`."""
    return _words(name[:LONGEST_NAME])


@lru_cache(1024)
def _words(name: str) -> str:
    name = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKD", name))
    name = re.sub(r"\(([0-9A-Ja-j])\)", r" \1", name)
    plain = REMARK.sub("", name).casefold().translate(ACCENTS).translate(LETTERS)
    return " ".join(re.findall(r"#|[^\W_]+", plain))


@lru_cache(1024)
def role_of(words: str) -> str | None:
    return next((role for role, pattern in PATTERNS.items() if pattern.fullmatch(words)), None)
