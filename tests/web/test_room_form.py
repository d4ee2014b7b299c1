import pytest

from app.games import all_games
from app.texts import LANGUAGES
from tests.support.room_form import Form


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_games_form_is_in_words(sqlite_server, language):
    for game in all_games():
        page = Form(sqlite_server, game, lang=language).page
        assert (page.status, page.unread()) == (200, []), game


@pytest.mark.sweep
@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_the_untouched_form_opens_a_room_for_every_preset(sqlite_server, game):
    host = sqlite_server.guest()
    for given in [{"preset": preset} for preset in game.options.presets] or [{}]:
        room = Form(sqlite_server, game.id, host, **given).room()
        assert room["options"] == game.options.resolve(given).listed()
        assert (room["public"], room["clock"], room["hints"], room["totals"]) == (False, None, None, None)


def test_all_that_the_form_asks_reaches_the_room(server):
    typed = {"name": "<b>Оля</b>", "players": "4", "option_target": "301", "option_exchange": "false"}
    table = {"public": "true", "clock": "30", "pace": "fast", "hints": "false"}
    room = Form(server, "deberts").room(**typed, **table, total_0="120", total_1="−15")
    assert [seat["name"] for seat in room["seats"]] == ["<b>Оля</b>", None, None, None]
    assert (room["options"]["target"], room["options"]["exchange"]) == (301, False)
    assert (room["public"], room["clock"], room["pace"], room["hints"]) == (True, 30, "fast", False)
    assert room["totals"] == [120, -15, 120, -15]


def test_playing_over_days_offers_days_and_is_refused_for_a_game_of_reaction(sqlite_server):
    form = Form(sqlite_server, "durak")
    assert form.send("check", slow="true").fields["clock"] == "259200"
    room = form.room(clock="1209600")
    assert (room["slow"], room["clock"]) == (True, 14 * 86_400)
    assert "quick reactions" in Form(sqlite_server, "oink").send("open", slow="true").text


def test_a_new_preset_resets_the_rules_but_for_those_changed_with_it(sqlite_server):
    form = Form(sqlite_server, "deberts", preset="klabor", players=3)
    options = form.room(preset="short", option_obliged="true")["options"]
    assert (options["mode"], options["target"], options["fifty_length"], options["obliged"]) == (
        "short",
        9,
        4,
        True,
    )


def test_a_preset_changes_the_number_of_players_only_if_it_must(sqlite_server):
    form = Form(sqlite_server, "durak", players=3)
    assert form.send("check", preset="transfer").fields["players"] == "3"
    assert form.send("check", preset="teams").fields["players"] == "4"


def test_the_first_three_of_many_presets_come_before_the_fold(sqlite_server):
    before = Form(sqlite_server, "durak").page.html.partition('id="more-presets"')[0]
    assert before.count('name="preset"') == 3
    assert all(f'value="{preset}"' in before for preset in ("throw-in", "transfer", "teams"))


def test_a_rule_that_makes_no_difference_is_hidden_until_it_does(sqlite_server):
    form = Form(sqlite_server, "deberts")
    assert form.page.values("hidden", id="option.partners")
    assert not form.send("check", players="4").values("hidden", id="option.partners")


def test_an_expert_is_offered_and_seated_only_where_there_is_one(sqlite_server):
    assert Form(sqlite_server, "deberts").page.values("value", name="level") == ["easy", "normal", "expert"]
    form = Form(sqlite_server, "nine")
    assert form.page.values("value", name="level") == ["easy", "normal"]
    assert [seat["bot"] for seat in form.room("bots", level="expert")["seats"]] == [None, *["normal"] * 3]
    assert Form(sqlite_server, "deberts").room("bots", level="easy")["seats"][1]["bot"] == "easy"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"players": "3", "option.deck": "24"}, "two"),
        ({"option.target": "много"}, "Points to win: give a whole number from 1 to 2001."),
        ({"option.target": "9" * 5000}, "from 1 to 2001"),
        ({"total.1": '1"><b>'}, "The score so far: give a whole number"),
        ({"clock": "0"}, "Time for a move: give a whole number"),
        ({"clock": "0/5"}, "Time for the match: choose one"),
        ({"clock": "60/<b>"}, "Time for the match: choose one"),
        ({"room_name": "x" * 61}, "1 to 60"),
        ({"room_name": "\u3164"}, "must be visible"),
        ({"pace": "slow"}, "Pace: choose one"),
        ({"name": "x" * 41}, "1 to 40"),
        ({"name": "a\0"}, "control character"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_is_explained_keeps_what_was_typed_and_makes_nothing(sqlite_server, typed, reason):
    def made():
        return sqlite_server.sql("SELECT (SELECT count(*) FROM users), (SELECT count(*) FROM rooms)")

    before, typed = (
        made(),
        {"name": "Оля", "public": "true", "total.0": "77", "option.obliged": "true"} | typed,
    )
    page = Form(sqlite_server, "deberts").send(**typed)
    assert (page.status, made()) == (422, before)
    assert reason in page.html.partition('id="refusal"')[2].partition("</p>")[0]
    assert typed.items() <= page.fields.items()


@pytest.mark.parametrize(
    "field", ["preset", "players", "shown", "option.mode", "level", "hints", "total.0", "clock", "room_name"]
)
def test_no_field_can_break_the_form(sqlite_server, field):
    for junk in ("", "\0", "٣", "-" + "9" * 5000, "preset=%ff&players"):
        assert Form(sqlite_server, "deberts").send("check", **{field: junk}).status == 200


def test_the_host_changes_a_rooms_rules_and_the_table_sees_it(server):
    host, friend = server.table("deberts", 2, start=False, options={"target": 301}, clock=77, totals=[5, 6])
    form = Form(server, "deberts", host.guest, room=host.code)
    assert "Player 1" in form.page.text
    room = form.room(option_obliged="true")
    assert (room["code"], room["options"]["target"], room["totals"]) == (host.code, 301, [5, 6])
    assert (room["clock"], room["pace"]) == (77, "instant")
    friend.until(lambda view: view["room"]["options"]["obliged"])


def test_another_game_keeps_the_rooms_people_and_clock(sqlite_server):
    host, *_ = sqlite_server.table("deberts", 3, start=False, players=3, clock=60, totals=[1, 2, 3])
    room = Form(sqlite_server, "durak", host.guest, room=host.code).room()
    assert (room["game"], room["clock"], room["totals"]) == ("durak", 60, None)
    assert [seat["name"] for seat in room["seats"]] == ["Player 0", "Player 1", "Player 2"]


def test_only_the_host_changes_the_rules_and_only_between_matches(sqlite_server):
    host, friend = sqlite_server.table("deberts", 2)
    for guest in (friend.guest, None):
        assert Form(sqlite_server, "deberts", guest, room=host.code).page.status == 403
    sent = sqlite_server.http.post(f"/games/durak/new?room={host.code}", headers=friend.guest.headers)
    assert sent.status_code == 403
    page = Form(sqlite_server, "deberts", host.guest, room=host.code).send(option_target="301")
    assert "A match is being played" in page.text and page.fields["option.target"] == "301"


def test_a_room_is_named_renamed_and_left_without_a_name(sqlite_server):
    host = sqlite_server.guest()
    room = Form(sqlite_server, "goat", host).room(room_name=' "><b>П’ятниця ')
    assert room["name"] == '"><b>П’ятниця'
    assert Form(sqlite_server, "durak", host, room=room["code"]).room()["name"] == '"><b>П’ятниця'
    assert Form(sqlite_server, "durak", host, room=room["code"]).room(room_name=" ")["name"] is None


def test_each_time_limit_replaces_the_one_before(sqlite_server):
    host = sqlite_server.guest()
    code = host.open_room("goat", clock=30)

    def limits(clock):
        room = Form(sqlite_server, "goat", host, room=code).room(clock=clock)
        return room["clock"], room["bank"]

    assert limits("600/5") == (None, {"seconds": 600, "increment": 5, "byoyomi": 0, "periods": 0})
    assert limits("60") == (60, None)
    assert limits("180/2")[0] is None
    assert limits("") == (None, None)


def test_a_bank_set_by_a_program_is_shown_in_words_and_survives_a_save(sqlite_server):
    host, bank = sqlite_server.guest(), {"seconds": 420, "increment": 7, "byoyomi": 30, "periods": 3}
    form = Form(sqlite_server, "goat", host, room=host.open_room("goat", bank=bank))
    chosen = form.page.fields["clock"]
    assert "7 min each + 7 s a move, then 3 × 30 s" in form.send("check", clock="15").text
    assert form.room(clock=chosen, hints="true")["bank"] == bank


def test_a_public_table_is_not_offered_or_left_without_a_limit(sqlite_server):
    form = Form(sqlite_server, "goat")
    assert "No limit" in form.page.text
    page = form.send("check", public="true")
    assert "No limit" not in page.text and page.fields["clock"] == "45"
    assert form.room(clock="")["clock"] == 45
