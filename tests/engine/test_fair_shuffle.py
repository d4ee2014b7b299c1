import hashlib
import re
from collections import Counter

from app.engine.cards.pack import deck, standard_order
from app.engine.shuffles import Fair, commitment
from tests.engine.samples import GUIDE, VECTOR

SEED, ENTROPY = bytes.fromhex(VECTOR["fairness"]["seed"]), VECTOR["fairness"]["entropy"]


def test_the_server_and_the_guides_own_code_both_give_the_test_vector():
    guide, fair = {}, Fair(SEED, ENTROPY)
    exec(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1], guide)
    assert commitment(SEED) == hashlib.sha256(SEED).hexdigest() == VECTOR["fairness"]["commitment"]
    for number, shuffled in enumerate(map(str.split, VECTOR["decks"])):
        cards = standard_order(shuffled)
        assert fair(cards) == guide["shuffle"](cards, SEED, ENTROPY, number) == shuffled


def test_every_seats_bytes_change_the_deck():
    entropies = [["", ""], ["01", ""], ["", "01"], ["01", "01"], ["0101", ""]]
    assert len({tuple(Fair(SEED, entropy)(deck(32))) for entropy in entropies}) == len(entropies)


def test_every_order_is_as_likely():
    fair = Fair(SEED, ENTROPY)
    counts = Counter(tuple(fair(["2C", "3C", "4C", "5C"])) for _ in range(12_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # which a fair shuffle exceeds once in a thousand, with 23 degrees of freedom


def test_a_word_that_would_favour_a_position_is_passed_over():
    class Loaded(Fair):
        def _words(self, number):
            return iter([2**32 - 1, 2, 1])

    assert Loaded(SEED, ENTROPY)(["2C", "3C", "4C"]) == ["2C", "3C", "4C"]
