import wave
from io import BytesIO
from pathlib import Path

from PIL import Image

from games.questions import Item

AS_SCRIPT = {"Accept": "application/json"}
# Made with FFmpeg from a tone and a colour. Every tag in them says "Waterloo".
CLIPS = sorted(Path(__file__).with_name("clips").iterdir())

EVERY_KIND = [
    Item(text="Capital of Peru?", choices=("Quito", "Lima", "Cusco"), correct=(1,), weight=2),
    Item(text="Bats are blind.", kind="boolean", choices=("True", "False"), correct=(1,)),
    Item(text="Which are prime?", kind="multiple", choices=("2", "4", "5"), correct=(0, 2)),
    Item(
        text="Largest city of Brazil?",
        kind="typed",
        choices=("São Paulo", "Sampa"),
        correct=(0, 1),
        explanation="Rio is second.",
    ),
    Item(text="Keys on a piano?", kind="number", choices=("88",), correct=(0,), tolerance=2.0),
    Item(text="Smallest first", kind="order", choices=("Ant", "Cat", "Cow"), correct=(0, 1, 2)),
    Item(text="Tea or coffee?", kind="poll", choices=("Tea", "Coffee"), correct=(), seconds=45),
]


def numbered(count):
    return [Item(text=f"Q{n}", choices=("a", "b"), correct=(0,)) for n in range(1, count + 1)]


def picture(size=(60, 40), format="PNG", colour="teal", mode="RGB", **options):
    output = BytesIO()
    Image.new(mode, size, colour).save(output, format, **options)
    return output.getvalue()


def sound(seconds=1):
    with wave.open(output := BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(100, 150)) * round(160 * seconds))
    return output.getvalue()
