import asyncio
import csv
import html
import io
import json
import re

import pytest

from app.engine.records.record import parse_record
from app.engine.records.referee import judge
from app.games import find_game
from app.texts import Reader
from app.web.views.charts import line_chart
from app.web.views.sheets import Sheet
from tests.support.clients import bot_names, play_on

PARTS = ("", "/replay", "/sheet.csv", "/record.json")


def played(server, people=1, **room):
    players = server.table(people=people, **{"options": {"target": 1}} | room)
    play_on(players)
    return players[0], f"/matches/{players[0].view['match']}"


def words(answer):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def share(guest, path, shared):
    return guest.server.http.post(f"{path}/share", data={"shared": shared}, headers=guest.headers)


def test_the_sheet_is_itemised_without_any_script(server):
    player, path = played(server, options={"target": 30})
    page, rows = player.guest.get(path), player.view["table"]["sheet"]
    t = Reader("en", "black-donka", ["Player 0", *bot_names(player.view)[1:]])
    items = [item for row in rows for cell in row["cells"] for item in cell["items"]]
    assert page.text.count("<li><span>") + page.text.count("<li><s>") == len(items) > 0
    for item in items:
        assert re.sub("[♣♦♥♠]", "", t.read(item["text"])).strip() in words(page)
    assert f"Total {' '.join(map(str, player.view['totals']))}".replace("-", "−") in words(page)
    assert page.text.count("<polyline") == 4
    assert re.findall(r"/replay\?deal=(\d+)", page.text) == [str(row["deal"]) for row in rows]
    assert f"{t('option.target.label')}: 30" in words(page)


def test_a_deal_names_the_bot_that_stood_in(server):
    (player,) = server.table(people=1, options={"target": 1})
    player.do("propose", what="bot", seat=0)
    player.until(lambda view: view["status"] == "over")
    assert "Played by: Player 0, Bot" in words(player.guest.get(f"/matches/{player.view['match']}"))


def test_a_shared_link_opens_the_match_but_not_the_room_until_it_is_withdrawn(server):
    player, path = played(server)
    stranger = server.guest("Stranger")
    paths = [*(path + part for part in PARTS), f"/api{path}", f"/api{path}/record"]
    assert share(stranger, path, 1).status_code == 404
    assert {stranger.get(one).status_code for one in paths} == {404}

    assert share(player.guest, path, 1).status_code == 303
    assert player.code in player.guest.get(path).text
    for answer in [server.http.get(one) for one in paths] + [stranger.get(one) for one in paths]:
        assert answer.status_code == 200
        assert player.code not in answer.text + str(answer.headers)
    assert share(stranger, path, 0).status_code == 403

    share(player.guest, path, 0)
    assert {stranger.get(one).status_code for one in paths} == {404}


def test_somebody_removed_from_a_room_keeps_the_match_but_is_not_told_the_new_link(server):
    host, other = server.table(people=2)
    path = f"/matches/{host.view['match']}"
    play_on([host, other], 1)
    host.do("propose", what="abandon")
    other.do("vote", id=other.reach(host.seq).view["room"]["proposal"]["id"], agree=True)
    host.do("remove", user=other.guest.id)
    host.do("relink")
    page = other.guest.get(path)
    assert page.status_code == 200
    assert host.view["room"]["code"] not in page.text


def test_a_match_in_play_shows_neither_its_record_nor_its_seed(server):
    (player,) = server.table(people=1)
    path = f"/matches/{player.view['match']}"
    page = player.guest.get(path)
    assert player.view["room"]["fairness"]["match"] in page.text
    assert not re.search(r'record\.json|/review|/replay|id="verify"', page.text)
    assert player.guest.get(f"{path}/record.json").status_code == 409


def test_the_coach_is_offered_only_for_a_game_with_an_expert(sqlite_server):
    for game, options, offered in [("black-donka", {"target": 1}, True), ("witch", {}, False)]:
        player, path = played(sqlite_server, game=game, options=options)
        assert (f"{path}/review" in player.guest.get(path).text) == offered


def test_the_exported_record_has_names_and_dates_and_replays(server):
    player, path = played(server)
    answer = player.guest.get(f"{path}/record.json")
    assert re.fullmatch(
        r'attachment; filename="black-donka-[\d-]+\.json"', answer.headers["content-disposition"]
    )
    record = json.loads(answer.content)
    assert record == player.guest.get(f"/api{path}/record").json()
    assert record["names"] == ["Player 0", *bot_names(player.view)[1:]]
    assert record["started_at"] <= record["ended_at"]
    assert judge(find_game("black-donka"), parse_record(record))["totals"] == player.view["totals"]


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("uk", ";")])
def test_the_csv_has_the_sheets_figures_under_cyrillic_names(server, language, delimiter):
    player, path = played(server, options={"target": 30})
    server.sql("UPDATE users SET name = :name WHERE id = :id", name='Оля "Ї", мама', id=player.guest.id)
    content = player.guest.get(f"{path}/sheet.csv", lang=language).content
    assert content.startswith(b"\xef\xbb\xbf")
    head, *lines = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
    assert head[2] == 'Оля "Ї", мама'
    assert [[int(cell) for cell in line[2:10]] for line in lines] == [
        row["scores"] + row["totals"] for row in player.view["table"]["sheet"]
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(1)", " =1", "＝1", "a;=1", "a,=1", 'a;"=1'])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_name_is_no_formula_whichever_delimiter_a_spreadsheet_expects(name, language):
    cell = {"marks": [{"id": "bait"}]}
    row = {"deal": 1, "dealer": 0, "scores": [-5], "totals": [-5], "notes": [], "cells": [cell]}
    text = asyncio.run(Sheet(Reader(language), [name], [[0]], [0], [row]).as_csv()).decode("utf-8-sig")
    for delimiter in ",;":
        cells = [
            cell.strip(' "') for line in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in line
        ]
        assert {cell for cell in cells if cell.startswith(tuple("=+-@＝"))} <= {"-5"}
    assert text.count("-5") == 2
    assert "'-5" not in text


def test_a_name_stays_text_and_a_deleted_one_leaves_the_sheet_whole(server):
    player, path = played(server, people=2)
    other = player.view["room"]["seats"][1]["user"]
    pages = [path, f"{path}/replay", "/history", f"/r/{player.code}/history"]
    server.sql("UPDATE users SET name = :name WHERE id = :id", name="</script><u>{seat}", id=other)
    for page in map(player.guest.get, pages):
        assert "<u>" not in page.text
        assert "{seat}" in page.text
    server.sql("UPDATE users SET name = '' WHERE id = :id", id=other)
    for page in map(player.guest.get, [*pages, f"{path}/sheet.csv", f"{path}/record.json"]):
        assert "Former player" in page.text
        assert other not in page.text


def test_a_match_outlives_its_game_and_its_record(server):
    player, path = played(server)
    change = "UPDATE matches SET game = 'gone', status = 'broken', record = '{}' WHERE id = :id"
    server.sql(change, id=player.view["match"])
    assert {player.guest.get(one).status_code for one in ["/history", *(path + part for part in PARTS)]} == {
        200
    }
    assert "Cut short" in player.guest.get(path).text


@pytest.mark.parametrize("id", ["nothing", "%00", "%ED%A0%80", "я" * 500])
def test_an_unknown_match_is_not_found(server, id):
    assert {server.http.get(f"/matches/{id}{part}").status_code for part in PARTS} == {404}


def test_a_chart_spans_round_levels():
    chart = line_chart([("We", [0, 162, 62]), ("They", [0, -20, 0])], ["", "1", "2"])
    assert [level for _, level in chart.levels] == [-50, 0, 50, 100, 150, 200]
    assert chart.lines[0].points == [(0, 80), (50, 15.2), (100, 55.2)]
    assert line_chart([("Level", [7])], ["1"]).lines[0].points == [(0, 100)]


def test_the_verdict_the_unit_and_the_makers_are_read_from_what_was_stored(server):
    player, path = played(server, game="deberts", options={"target": 150, "claim": "off"})
    table, said = player.view["table"], words(player.guest.get(path))
    t = Reader("en", "deberts", ["Player 0", *bot_names(player.view)[1:]])
    assert t.read(table["verdict"]["text"]) in said and t.read(table["verdict"]["why"]) in said
    assert "<caption>Points</caption>" in player.guest.get(path).text
    assert player.guest.get(path).text.count('class="sheet-role"') == len(table["sheet"])
    assert player.guest.get(f"/api{path}").json()["verdict"] == table["verdict"]
