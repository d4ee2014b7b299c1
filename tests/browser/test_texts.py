"""The browser reads every message exactly as the server does."""

import pytest

from app.games import all_games
from app.texts import LANGUAGES, Reader
from app.texts.reader import PLACEHOLDER

pytestmark = pytest.mark.browser

NAMES = ["Оля", "{seat} $& <b>"]
EXAMPLES = {
    "seat": [0, 1, 5],
    "seats": [[1, 0], []],
    "suit": ["H", "S"],
    "rank": ["T", "Q", "7"],
    "card": ["QS", "TD", "XR"],
    "cards": [["AH", "9C"]],
    "list": [["one", -2, {"id": "suit.C"}]],
    "literals": [["я", 3, True, None]],
}
COUNTS = [0, 1, 2, 5, 11, 21, 104, -3]
READ = """async ([language, texts, messages, names]) => {
    const {read, setTexts} = await import("/static/js/ui/texts.js");
    setTexts(texts, language);
    return messages.map(message => read(message, names));
}"""


def examples(id, text):
    """The message with no values at all, and with each sort of value that its placeholders take."""
    found = PLACEHOLDER.findall(text)
    choices = {name: COUNTS for name, _, _ in found}
    for name, style, _ in found:
        choices[name] = EXAMPLES.get(name if style in ("", "name") else style, choices[name])
    yield {"id": id}
    for turn in range(max(map(len, choices.values()), default=0)):
        yield {name: values[turn % len(values)] for name, values in choices.items()} | {"id": id}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_with_values_reads_the_same(bench_page, language):
    page, met = bench_page(), set()
    for game in all_games():
        reader = Reader(language, game, NAMES)
        texts = {(id, text) for id, text in reader.texts.items() if "{" in text} - met
        met |= texts
        messages = [{"id": "gone"}, *(message for id, text in texts for message in examples(id, text))]
        read = page.evaluate(READ, [language, dict(reader.texts), messages, NAMES])
        assert read == [reader.read(message) for message in messages]
