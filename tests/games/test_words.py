"""What every game says about itself: its goal, its unit, its tips and its verdict."""

from random import Random

import pytest

from app.bots.arena import BotTable
from app.engine import CardGame, Kind
from app.engine.audience import WATCHER
from app.engine.base import BaseGame
from app.engine.shuffles import Seeded
from app.games import all_games
from app.games.family.bonjour.options import CALLS
from app.texts import LANGUAGES, Reader, catalogue
from app.texts.catalogue import messages_in
from tests.kit import CARD_GAMES, dealt, play, start
from tests.kit.wording import unmet_requests

GAMES = [pytest.param(listing, id=listing.id) for listing in all_games().values()]
LONGEST_GOAL, LONGEST_TIP = 32, 90
NAMES = ["Ann", "Bob", "Cat", "Dan"]


def tables(listing):
    for given in [{"preset": preset} for preset in listing.options.presets] or [{}]:
        players = listing.default_players(listing.options.resolve(given).seat_counts())
        yield listing.start(players, given, Seeded(0))


def read(game, message):
    return Reader("en", game.id, NAMES).read(message)


def verdict(game):
    return read(game, game.verdict["text"]), read(game, game.verdict["why"])


@pytest.mark.parametrize("listing", GAMES)
def test_a_game_states_its_own_goal_and_unit(listing):
    for game in tables(listing):
        own = [game, *(base for base in type(game).__mro__ if base not in (CardGame, BaseGame))]
        assert any("unit" in vars(each) for each in own), "the game does not name its unit"
        for language in LANGUAGES:
            goal = Reader(language, game.id).read(game.view(WATCHER)["goal"])
            assert goal != Reader(language)("goal.aim"), "the game does not state its goal"
            assert len(goal) <= LONGEST_GOAL, goal


@pytest.mark.parametrize("listing", GAMES)
def test_a_game_that_has_a_limit_says_so(listing):
    limits = [name for name in listing.options.model_fields if name.startswith(("max_", "move_limit"))]
    if set(limits) - {"max_bet", "max_cards"}:
        game = listing.start(listing.usual_players, dict.fromkeys(limits, 77), Seeded(0))
        assert "77" in read(game, game.view(WATCHER)["layout"]["limit"])


@pytest.mark.parametrize("listing", GAMES)
def test_a_game_has_short_tips_of_its_own(listing):
    for language in LANGUAGES:
        assert {"tip.1", "tip.2"} <= messages_in(listing.folder / "texts", language).keys()
        for id, text in catalogue(language, listing.id).items():
            assert not id.startswith("tip.") or (len(text) <= LONGEST_TIP and "{" not in text), text


@pytest.mark.parametrize("listing", CARD_GAMES.values(), ids=CARD_GAMES)
def test_every_score_of_a_row_is_explained_and_a_losers_hand_is_shown(listing):
    game = listing.start(listing.usual_players, {}, Seeded(1))
    bots = BotTable(game, ["normal"] * game.players, Random(1))
    while not game.sheet:
        game.apply(*bots.next_move())
    for score, cell in zip(game.sheet[0]["scores"], game.sheet[0]["cells"], strict=True):
        assert not score or cell["items"], "a score has no label"
    if game.over:
        for zone in game.table.zones:
            if zone.kind is Kind.HAND:
                assert game.view(WATCHER)["zones"][zone.id]["cards"] == list(zone.cards)


def test_the_goal_counts_the_deals_and_travels_with_the_deal():
    game = start("nine", 3, deals=3)
    assert read(game, game.view(0)["goal"]) == "Deal 1 of 3"
    bots = BotTable(game, ["normal"] * 3, Random(0))
    while not game.sheet:
        events = game.apply(*bots.next_move())
    [deal] = [event for event in game.replay_view(events) if event["event"] == "deal"]
    assert read(game, deal["goal"]) == "Deal 2 of 3"


def test_one_deal_is_worded_by_its_ending_and_several_by_their_totals():
    def finished(**options):
        game = start("nine", 3, **options)
        bots = BotTable(game, ["normal"] * 3, Random(0))
        while not game.over:
            game.apply(*bots.next_move())
        return verdict(game)[1]

    assert finished() == "First to be rid of every card"
    assert finished(deals=2).startswith("The lowest score wins: ")
    assert finished(totals=[0, 5, 5]).startswith("The lowest score wins: ")


def test_a_deal_that_is_stopped_says_what_decided_it():
    game = play(start("drunkard", 2, dealt("AS", "6C"), max_tricks=1), "0 flip, 1 flip")
    assert verdict(game) == ("Ann wins", "The limit is reached. The most cards win: 19")


def test_winners_that_the_room_replaces_lose_the_rules_verdict():
    game = start("janken", 2)
    game.apply(0, "throw rock")
    events = game.apply(1, "throw paper")
    assert verdict(game) == ("Bob wins", "Paper wraps rock")
    game.overrule([0])
    [end] = [event for event in game.replay_view(events) if event["event"] == "end"]
    assert (read(game, end["verdict"]["text"]), end["verdict"]["why"]) == ("Ann wins", None)


def test_point_tells_each_side_of_a_bet_in_its_own_words():
    game = play(start("point", 2, "AS 6C TS"), "0 hit")
    lines = [read(game, cell["items"][0]["text"]) for cell in game.sheet[0]["cells"]]
    assert lines == ["Wins with a hand of 21", "Pays Ann, who has 21"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", all_games()["bonjour"].presets)
def test_bonjours_buttons_name_their_ranks(language, preset):
    game, t = start("bonjour", 2, preset=preset), Reader(language, "bonjour")
    game.apply(game.turn, "flip")
    captions = game.turn_view(0)["captions"]
    for rank, call in list(CALLS.items())[: game.options.calls]:
        assert f" {t.texts.get(f'index.{rank}', rank)}: " in t.read(captions[f"react {call}"])


def test_millers_asks_for_a_trump_only_of_a_hand_that_has_one(monkeypatch):
    def answering(hand):
        return play(start("millers", 2, dealt("6C 7C 8C", hand, then="6S")), "0 play 6C")

    game, asks_for_trump = answering("6D 7D 7H"), answering("6D 7D 7S").prompt(1)
    assert read(game, asks_for_trump) == "Play a trump or take the card"
    assert read(game, game.prompt(1)) == "No such suit and no trump: take the card"
    monkeypatch.setattr(game, "prompt", lambda seat: asks_for_trump)
    assert unmet_requests(game, 1), "the kit does not notice a prompt that cannot be obeyed"
