"""A move that the rules refuse comes with its own reason, not only "not now"."""

import pytest

from tests.kit import dealt, play, refusal, start

# By name: the game, its seats, the first shuffle, and any options.
TABLES = {
    "shark": ("shark", 2, dealt("6C 7C QS 9D TD JD", "8C 6D 7D 8D KS AS", then="6H"), {}),
    "navalka": ("navalka", 2, dealt("6C 7C 8D 9D TD", "8C 9C 6D 7D JD"), {}),
    "own": ("your-trumps", 2, "", {"preset": "challenge"}),
    "hut": ("shalashik", 2, "", {}),
    "gypsy": ("gypsy", 2, "", {}),
    "cheat": ("cheat", 3, "AC 7D KC 8D", {"most": 1}),
    "slips": ("cheat", 3, "AC 7D KC 8D", {"slips": True}),
    "one-rank": ("cheat", 2, dealt("6C 6D 6H 6S", "7C 8C 9C TC"), {"preset": "same-rank"}),
    "chukhny": ("chukhny", 2, "9C TD", {}),
    "domino": (
        "domino",
        3,
        dealt(
            "4C 9C 9D 9H KC KD KH", *(f"2{s} 7{s} 8{s} T{s} J{s} Q{s} A{s}" for s in "CD"), then="5S 3C 9S"
        ),
        {},
    ),
    "nine": ("nine", 3, "9C", {}),
    "pigs": ("pigs", 2, "6C 9C KC JC", {}),
    "gawkers": ("gawkers", 2, "", {}),
    "czech": ("mau-mau", 2, dealt("QC 7C 8C 9C", "7D 8D 9D TD"), {"hand": 4, "stack": True}),
    "butterfly": ("butterfly", 3, dealt("5C KC 2C", "QC QD QH", "JC JD JH", then="5D 5H 9D KD KH 8S 8C"), {}),
    "casino": ("casino", 2, "9S 5D 3C 6D KC KD KH QC 9H 4S QD QH", {}),
    "lottery": ("card-lottery", 2, "", {}),
    "lotto": ("lotto", 3, "", {}),
    "shiff": ("shiff-shof", 3, "", {}),
    "trade": ("trade", 3, dealt("2C 5D 9H", "3C 6D TH", "4C 7D JH"), {}),
    "eroshki": ("eroshki", 2, dealt("6C 6D 6H", "7C 7D 7H"), {}),
}

# The table, the moves so far, the move refused, and why.
CASES = [
    ("shark", "", "0 done", "You must play a card now."),
    ("shark", "0 play 6C, 0 done", "1 play 8C", "Beat what lies before you, or take it."),
    ("shark", "0 play 6C, 0 done", "1 beat 6C 6D", "6♦ does not beat 6♣."),
    ("shark", "0 play 6C, 0 play 7C, 0 done, 1 beat 6C 8C", "1 beat 6C KS", "That pair is already settled."),
    ("shark", "0 play QS, 0 done", "1 beat QS AS", "Nothing beats the shark. You must take."),
    ("navalka", "", "0 take", "You must play a card now."),
    ("navalka", "0 play 6C, 1 beat 6C 8C, 1 play 6D", "0 beat 6C 7C", "Only the top card is beaten."),
    ("own", "0 trump C", "1 trump C", "That suit has been chosen already."),
    ("own", "0 trump C", "1 trump S", "Choose a suit of the other colour."),
    ("hut", "", "0 take", "Pull one of the face-down cards."),
    ("gypsy", "", "1 take", "Pull one of the face-down cards."),
    ("cheat", "0 lay AC", "0 lay 7D", "You may lay at most 1 card."),
    ("cheat", "0 lay AC, 0 done", "1 lay KC", "First say whether you believe it."),
    ("slips", "", "0 lay AC", "Name a rank first."),
    ("one-rank", "", "1 name 6", "No card of that rank is in play."),
    ("chukhny", "", "0 take", "Draw a card from the stock first."),
    ("chukhny", "0 draw", "0 draw", "You have a card to play, so you must play."),
    ("domino", "", "0 draw", "You have a card to play, so you must play."),
    ("domino", "0 play 4C", "0 pass", "Draw a card from the stock first."),
    ("domino", "0 play 4C, 0 draw, 0 play 3C", "0 draw", "You have already drawn this turn."),
    ("nine", "", "0 pass", "The nine of clubs goes first."),
    ("pigs", "", "0 home", "Turn up a card first."),
    ("pigs", "0 turn", "0 turn", "First find a place for the card that is turned up."),
    ("pigs", "", "0 shift centre", "The pig takes only the next card: seven."),
    ("pigs", "", "0 shift 1", "A card goes only to a neighbour whose top card is one rank higher."),
    ("gawkers", "", "0 shift 0", "A card goes to the centre, or to another player who is still in."),
    ("czech", "0 play QC H", "1 play 7D", "That card does not fit. Wanted: ♥."),
    ("czech", "0 play QC H", "1 pass", "Draw a card from the stock first."),
    (
        "czech",
        "0 play 7C",
        "1 play 8D",
        "Take the cards, or answer with a penalty card of the same rank: seven.",
    ),
    ("butterfly", "", "0 add 5D", "First choose a card from your hand."),
    ("butterfly", "", "0 capture 2C", "There is nothing on the table for 2♣ to capture."),
    ("butterfly", "0 capture 5C", "0 capture KC", "You have played your card. Now finish the turn."),
    ("butterfly", "0 capture 5C, 0 add 5D", "0 add 5H", "This card can capture nothing more."),
    ("butterfly", "0 capture KC", "0 add 9D", "A court card captures one card of its own rank."),
    (
        "casino",
        "0 build 5D 9, 0 add 4S, 0 done, 1 trail KC",
        "0 trail QC",
        "While you own a build, you must capture or build.",
    ),
    ("lottery", "", "1 take", "Tickets are played only after the last draw."),
    ("lotto", "", "0 cover 2C", "Tickets are covered only during the calling."),
    ("lotto", "0 buy", "0 buy", "Nothing is on sale during the calling."),
    ("shiff", "", "0 pass", "It is your lead: play any card."),
    ("trade", "", "1 give 2C", "Nobody has offered you a card. Buy or barter."),
    ("trade", "1 barter 2C", "0 buy 3C", "First give a card for the one you are offered."),
    ("eroshki", "", "0 offer 0 6C", "Trade with another player who still has cards."),
]


@pytest.mark.parametrize(("table", "moves", "refused", "why"), CASES)
def test_a_refusal_says_why(table, moves, refused, why):
    id, players, deck, options = TABLES[table]
    game = start(id, players, deck, **options)
    seat, move = refused.split(maxsplit=1)
    assert refusal(play(game, moves) if moves else game, int(seat), move) == why
