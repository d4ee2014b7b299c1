"""Records as people type them."""

import pytest

from app.core.normalising import normalised
from app.engine import Refused
from app.engine.cards.pack import deck
from app.engine.cards.spelling import read_move, tidy_cards, tidy_move
from app.engine.records.record import parse_record
from app.engine.records.referee import judge
from app.games import find_game
from app.texts import LANGUAGES, Reader
from tests.engine.samples import fair_record
from tests.kit import CARD_GAMES

# Seat 1 leads, and holds KS TH AD JC QC 6H.
DURAK = {
    "game": "durak",
    "players": 2,
    "options": {"first": "dealer-left"},
    "decks": ["KS 7S TH 7H AD 7D JC 7C QC 8S 6H 8H"],
}


def judged(record):
    record = parse_record(record)
    return judge(find_game(record.game), record)


def after(move):
    return judged(DURAK | {"moves": [[1, move]]})


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("play 10h", "play TH"),
        ("Play q♠", "play QS"),
        ("play Q♠\ufe0f", "play QS"),
        (" BEAT\u00a07♡  9h ", "beat 7H 9H"),
        ("play xr", "play XR"),
        ("bid ♦", "bid D"),
        ("draw 10", "draw 10"),
        ("call BELLA", "call bella"),
        ("play Тт", "play AC"),
        ("play Tт", "play TC"),
        ("beat 7 ч, В ч.", "beat 7H JH"),
        ("play Дч п", "play QH S"),
        ("play даму пик", "play QS"),
        ("play дев’ятка чирв", "play 9H"),
        ("play ♥10", "play TH"),
        ("play ＫＳ", "play KS"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, move):
    assert tidy_move(typed) == move


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_every_card_is_read_as_the_site_writes_and_says_it(language):
    t = Reader(language)
    for card in deck():
        index = t(f"index.{card[0]}") if card[0].isalpha() else card[0]
        names = [t(f"{form}.{card[1]}") for form in ("suit", "of-suit")]
        typed = [index + names[0][0], *(f"{t(f'rank.{card[0]}')} {name}" for name in names)]
        assert tidy_cards(", ".join(typed)) == [card] * 3


@pytest.mark.parametrize(
    ("typed", "card"), [("К♠", "KS"), ("10ч", "TH"), ("Т♦", "AD"), ("T♥", "TH"), ("валет треф", "JC")]
)
def test_the_seat_that_holds_a_card_plays_it(typed, card):
    assert after(f"play {typed}") == after(f"play {card}") != judged(DURAK)


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        ("deberts", "trump т", "trump C"),
        ("market", "ask 1 т", "ask 1 A"),
        ("market", "ask 2 к", "ask 2 K"),
        ("market", "ask 2 10", "ask 2 T"),
    ],
)
def test_a_word_with_two_meanings_is_what_its_verb_takes(game, typed, move):
    listing = find_game(game)
    started = listing.start(listing.table_for(None, None)[0], {}, list)
    assert read_move(typed, started.verbs, started.pack()) == move


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("play Т♥", "“Т♥” starts with a Cyrillic Т, which is the ace."),
        ("play T♦", "“T♦” starts with a Latin T, which is the ten."),
        ("play Кс", "“Кс” is not how a card is written."),
        ("play 1ч", "“1ч” is not how a card is written."),
        ("play K", "“K” is not how a card is written."),
        ("ход К♠", "This game has no such move: “ход”. Its moves are beat,"),
        ("play 7ч", "You do not hold that card."),
        ("play TD", "You do not hold that card."),
    ],
)
def test_the_spelling_is_named_only_when_it_is_at_fault(move, said):
    with pytest.raises(Refused) as refused:
        after(move)
    assert Reader("en").read(refused.value.reason).startswith(said)
    assert not any("{" in Reader(language).read(refused.value.reason) for language in LANGUAGES)


def test_a_long_run_of_accents_is_not_sorted():
    accents = "\u0301\u0316"
    assert (normalised(accents), normalised(accents * 101)) == (accents[::-1], accents * 101)
    for game in ("durak", "go"):
        assert accents * 101 in find_game(game).rules.tidy_move(f"place {accents * 101}")


def test_numbers_from_a_spreadsheet_and_words_in_any_case():
    rules = {"transfer": "yes", "deck": 24, "draws": False}
    plain = {"game": "durak", "players": 2, "dealer": 1, "totals": [1, 0], "options": rules}
    typed = {"Game": "Durak", "players": 2.0, "dealer": 1.0, "totals": [1.0, 0.0], "format": 1.0}
    typed["Options"] = {"Transfer": "YES", "deck": 24.0, "draws": "False"}
    games = [find_game("durak").set_up(parse_record(record)) for record in (plain, typed)]
    assert games[0].options == games[1].options and games[0].view(0) == games[1].view(0)
    ended = {"moves": [[1.0, "play KS"]], "outcome": {"reason": "Resigned", "winners": [1.0]}}
    assert judged(DURAK | ended)["winners"] == [1]


@pytest.mark.parametrize("game", CARD_GAMES)
def test_every_games_cards_and_suits_may_be_written_in_russian(game):
    def in_russian(word):
        ranks, suits = (
            {"T": "10", "J": "В", "Q": "Д", "K": "К", "A": "Т"},
            dict(zip("CDHS", "тбчп", strict=True)),
        )
        is_card = word in deck() or (len(word) == 1 and word.isupper())
        return "".join((ranks | suits).get(sign, sign) for sign in word) if is_card else word

    record = fair_record(game, moves=30)
    typed = {
        "decks": [" ".join(map(in_russian, cards.split())) for cards in record["decks"]],
        "moves": [[seat, " ".join(map(in_russian, move.split()))] for seat, move in record["moves"]],
    }
    assert judged(record | typed) == judged(record)
