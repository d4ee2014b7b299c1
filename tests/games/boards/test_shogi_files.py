from random import Random

import pytest

from app.engine import Refused
from app.engine.records.files import format_of
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.games import file_formats, find_game
from app.games.boards.shogi.files import CSA, KIF
from app.games.boards.shogi.notation import to_usi
from app.games.boards.shogi.options import STARTS, ShogiOptions
from app.texts import LANGUAGES, Reader
from tests.games.boards.shogi_positions import ENTERED, after, in_english, random_game, setting, sfen
from tests.kit import start

OPENING = "7g7f 3c3d 8h2b+ 3a2b B*4e"
KIF_GAME = """\
# ---- 棋譜ファイル ----
開始日時：2026/03/01 10:00:00
棋戦：町の大会：決勝
手合割：平手\u3000\u3000
先手：髙橋 一郎
後手：Борис
手数----指手---------消費時間--
*よろしく
   1 ７六歩(77)   ( 0:03/00:00:03)
   2 ３四歩(33)   ( 0:01/00:00:01)+
&しおり
   3 ２二角成(88) ( 0:10/00:00:13)
*角交換
*変化：２手もある
   4 同　銀(31)   ( 0:02/00:00:03)
   5 ４五角打     ( 1:00/00:01:13)
   6 投了         ( 0:05/00:00:08)
まで5手で先手の勝ち
終了日時：2026/03/01 10:05:00

変化：2手
   2 ８四歩(83)   ( 0:01/00:00:01)
*居飛車
"""
CSA_GAME = """\
'a server's log
V2.2
N+髙橋 一郎
N-Борис
$EVENT:town, final
P1-KY-KE-GI-KI-OU-KI-GI-KE-KY
P2 * -HI *  *  *  *  * -KA *
P3-FU-FU-FU-FU-FU-FU-FU-FU-FU
P4 *  *  *  *  *  *  *  *  *
P5 *  *  *  *  *  *  *  *  *
P6 *  *  *  *  *  *  *  *  *
P7+FU+FU+FU+FU+FU+FU+FU+FU+FU
P8 * +KA *  *  *  *  * +HI *
P9+KY+KE+GI+KI+OU+KI+GI+KE+KY
P+
+
'*よろしく
+7776FU
T3
-3334FU,T1,+8822UM,T10.5
'角交換
'** 30 -3122GI
'*変化：２手もある
-3122GI
+0045KA
%TORYO,T5
'summary:toryo
"""
DIAGRAM = """\
後手の持駒：飛　歩十二
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| 竜 ・ ・ ・ 杏 ・ ・ ・vと|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ 王 ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金二
後手番
"""
DIAGRAMS_SFEN = "4k4/9/+R3+L3+p/9/9/9/9/9/4K4 w 2Gr12p 1"
SAMPLES = pytest.mark.parametrize("text", [KIF_GAME, CSA_GAME], ids=["kif", "csa"])


def read(saved):
    data = saved.encode("cp932") if isinstance(saved, str) else saved
    return list(format_of(data, file_formats()).read(data))


def kif(moves, head="手合割：平手\n"):
    return head + "".join(f"{number} {move}\n" for number, move in enumerate(moves.split(), 1))


def usi(record):
    return " ".join(to_usi(move) for _, move in record["moves"])


def played(record):
    return replay(find_game("shogi"), parse_record(record))


def record_of(game, **more):
    moves = [(event["seat"], event["move"]) for event in game.history if event["event"] == "act"]
    return game.notation(dealer=game.dealer, totals=None, moves=moves) | {"names": ["Ann", "Bob"]} | more


@SAMPLES
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_gives_its_main_line_names_comments_and_result_however_it_is_saved(text, newline, encoding):
    (record,) = read(text.replace("\n", newline).encode(encoding))
    assert (usi(record), record["options"], record["names"]) == (OPENING, {}, ["髙橋 一郎", "Борис"])
    assert record["comments"] == {"0": "よろしく", "3": "角交換\n変化：２手もある"}
    assert record["outcome"] == {"reason": "resigned", "winners": [0]}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("#KIF version=2.0 encoding=UTF-8\n先手：Юля\n", "utf-8"),
        ("#KIF version=2.0 encoding=EUC-JP\n先手：Юля\n", "euc-jp"),
        ("#KIF version=2.0 encoding=Shift_JIS\n先手：Юля\n", "utf-8"),
        ("#KIF version=2.0 encoding=UTF-8\n先手：Юля\n", "cp932"),
        ("'CSA encoding=windows-1251\nN+Юля\nPI\n+\n", "cp1251"),
        ("'CSA encoding=punycode\nN+Юля\nPI\n+\n", "cp932"),
    ],
)
def test_a_declared_encoding_is_used_unless_the_bytes_belie_it(text, encoding):
    assert read(text.encode(encoding))[0]["names"] == ["Юля", ""]


def test_kif_moves_may_have_either_width_of_digits_and_may_decline_promotion():
    text = "１　▲76歩（７７）\n2 △3四歩(33)\n3 ２二角不成(88)\n4 同銀(31)\n5 ４五角\n6 ５二金右(61)\n"
    assert usi(read(f"手数----指手--\n{text}")[0]) == "7g7f 3c3d 8h2b 3a2b B*4e 6a5b"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("手合割：香落ち\n", {"preset": "lance"}),
        ("手合割：六枚落\n", {"preset": "six-piece"}),
        ("手合割：右香落ち\n", {"position": STARTS["lance"].replace("lnsgkgsn1", "1nsgkgsnl")}),
        (f"手合割：その他\n{DIAGRAM}", {"position": DIAGRAMS_SFEN}),
        (
            DIAGRAM.replace("飛　歩十二", "残り全部"),
            {"position": DIAGRAMS_SFEN.replace("r12p", "r2b2g4s4n3l17p")},
        ),
        ("PI82HI22KA\n-\n", {"preset": "two-piece"}),
        ("PI82HI\n-3334FU\n", {"preset": "rook"}),
        (
            "P-51OU\nP+59OU53TO00KI\nP-00AL\n+\n",
            {"position": "4k4/9/4+P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1"},
        ),
    ],
)
def test_a_start_is_a_preset_where_there_is_one_and_else_a_position(text, options):
    assert read(text)[0]["options"] == options


def test_moves_from_a_diagram_may_be_numbered_from_the_middle_of_a_game():
    (record,) = read(f"{DIAGRAM}手数＝41  ▲５三香成  まで\n42 ４一玉(51)\n43 ４二成香(53)\n")
    assert (record["moves"], played(record).in_check) == ([[1, "move 5a 4a"], [0, "move 5c 4b"]], True)


@pytest.mark.parametrize(
    ("word", "statement", "reason", "winners"),
    [
        ("投了", "%TORYO", "resigned", [0]),
        ("切れ負け", "%TIME_UP", "time", [0]),
        ("反則負け", "%ILLEGAL_MOVE", "forfeit", [0]),
        ("不戦敗", "%-ILLEGAL_ACTION", "forfeit", [0]),
        ("反則勝ち", "%+ILLEGAL_ACTION", "forfeit", [1]),
        ("千日手", "%SENNICHITE", "agreed", [0, 1]),
        ("持将棋", "%JISHOGI", "agreed", [0, 1]),
        ("中断", "%CHUDAN", None, None),
    ],
)
def test_an_ending_speaks_of_the_side_to_move(word, statement, reason, winners):
    for text in (kif(f"７六歩(77) {word}"), f"PI\n+\n+7776FU\n{statement}\n"):
        assert read(text)[0].get("outcome") == (reason and {"reason": reason, "winners": winners})


def test_under_a_handicap_the_giver_is_white_and_resigns_on_an_odd_move():
    (record,) = read(kif("投了", "手合割：角落ち\n下手：pupil\n上手：master\n"))
    assert (record["names"], record["outcome"]["winners"]) == (["pupil", "master"], [0])


@pytest.mark.parametrize("ending", ["%TSUMI", "%TORYO", ""])
def test_a_game_that_the_rules_have_ended_needs_no_outcome(ending):
    (record,) = read(f"P-51OU\nP+59OU53FU00KI\n+\n+0052KI\n{ending}\n")
    assert ("outcome" in record, played(record).winners) == (False, [0])


def test_an_illegal_move_that_the_file_calls_a_foul_loses():
    for text in (kif("７六歩(77) ３五歩(33) 反則勝ち"), "PI\n+\n+7776FU\n-3335FU\n%ILLEGAL_MOVE\n"):
        (record,) = read(text)
        assert (usi(record), record["outcome"]) == ("7g7f", {"reason": "forfeit", "winners": [0]})


def test_a_csa_file_may_hold_several_games():
    games = read(f"{CSA_GAME}/\nV2.2,N+Smith, J.,N-Lee\nPI,+,+2726FU\n/\n")
    assert [(usi(game), game["names"][0]) for game in games] == [
        (OPENING, "髙橋 一郎"),
        ("2g2f", "Smith, J."),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (kif("７六歩(77) ３五歩(33) ２六歩(27)"), "Move 2, “３五歩(33)”: That piece does not move so."),
        (kif("７六歩(77) ３五歩(33) 投了"), "Move 2, “３五歩(33)”: That piece does not move so."),
        (kif("７六金(77)"), "Move 1, “７六金(77)”: The piece on 7g is a pawn, not a gold."),
        (kif("５五角打"), "Move 1, “５五角打”: You have no bishop in hand."),
        (kif("７六歩(77) ほげ"), "Move 2, “ほげ”: This is not how KIF writes a move"),
        (kif("７六歩"), "Move 1, “７六歩”: This is not how KIF writes a move"),
        (kif("同歩(77)"), "Move 1, “同歩(77)”: 同 means the square of the move before"),
        (kif("７六歩(77)") + "3 ２六歩(27)", "Move 3, “２六歩(27)”: Move 2 should come here."),
        (kif("投了 ７六歩(77)"), "Move 2, “７六歩(77)”: The game is over already."),
        (kif("入玉勝ち"), "Move 1, “入玉勝ち”: To declare, your king must be"),
        (kif("７六歩(77)") + "３四歩(33)", "Line 3 cannot be read: “３四歩(33)”."),
        ("先手：Ann\n▲７六歩 △３四歩\n", "Line 2 has moves in KI2"),
        ("手合割：トンボ\n", "The handicap “トンボ” is not known"),
        (DIAGRAM.replace("竜", "象"), "Line 6 cannot be read"),
        (DIAGRAM.replace("金二", "玉"), "Line 14 cannot be read"),
        (DIAGRAM.partition("| 竜")[0], "The file’s diagram has 2 of the 9 ranks."),
        (
            DIAGRAM.replace("王", "・"),
            "The game cannot start as the file says. The position must have one king",
        ),
        ("PI\n+\n+7776FU\n-3335FU\n", "Move 2, “-3335FU”: That piece does not move so."),
        ("PI\n+\n+7776FU\n+2726FU\n", "Move 2, “+2726FU”: It is the other side’s turn."),
        ("PI\n+\n+7776TO\n", "Move 1, “+7776TO”: A piece promotes only"),
        ("PI\n+\n+777\n", "Move 1, “+777”: This is not how CSA writes a move"),
        ("PI\n+\n%KACHI\n", "Move 1, “%KACHI”: To declare"),
        ("PI\n+\n%WHAT\n", "Line 3 cannot be read"),
        ("PI82KA\n-\n", "Line 1 cannot be read: “PI82KA”."),
        (CSA_GAME.replace("P5 *  *  *  *  *  *  *  *  *\n", "P5 *\n"), "Line 10 cannot be read"),
        ("V2.2\n+7776FU\n", "The file gives no starting position."),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_fault_names_its_move_or_line_and_the_cause(text, message):
    with pytest.raises(Refused) as refused:
        read(text)
    assert in_english(refused.value.reason).startswith(message)
    assert refused.value.reason["game"] == "shogi"


def test_other_files_are_not_taken_for_shogi():
    for text in ("(;GM[1]C[\n先手：Ann\nPI\n])", "PIZZA\n1 slice", ""):
        assert not KIF.recognises(text.encode()) and not CSA.recognises(text.encode())


def survives(format, data):
    try:
        for record in format.read(data):
            played(record)
    except Refused as refused:
        assert refused.reason["id"].startswith("file.")
        assert not any("file." in Reader(language, "shogi").read(refused.reason) for language in LANGUAGES)


@pytest.mark.parametrize("rounds", [100, pytest.param(2000, marks=pytest.mark.sweep)])
@pytest.mark.parametrize(
    ("format", "text"),
    [
        (KIF, KIF_GAME),
        (KIF, kif("４一玉(51) ４二金打", DIAGRAM)),
        (CSA, CSA_GAME),
        (CSA, "PI82HI\nP+55KA00AL\n-\n"),
    ],
    ids=["kif", "diagram", "csa", "set-up"],
)
def test_a_damaged_file_is_read_or_refused(format, text, rounds):
    random = Random(1)
    for _ in range(rounds):
        letters = list(text)
        for _ in range(random.randint(1, 3)):
            letters[random.randrange(len(letters))] = random.choice(["", *text, *"0²٣\0"])
        data = "".join(letters).encode(random.choice(["utf-8", "cp932"]), "replace")
        survives(format, data[: random.randrange(2 * len(data))])


@pytest.mark.parametrize("junk", ["(", "1", " ", "歩", "先手の", "00FU", ",", "\u0301"])
def test_a_very_long_line_is_read_or_refused(junk):
    for head in ("", "1 ", "先手の持駒：", "まで", "PI", "N+"):
        for format in (KIF, CSA):
            survives(format, (head + junk * 20_000).encode())


def check_round_trip(record):
    (back,) = read(KIF.write(record))
    before, game = played(record), played(back)
    colours = [[each.colour_of(seat) for seat in each.winners] for each in (before, game)]
    assert (game.position, game.over, sorted(colours[1])) == (
        before.position,
        before.over,
        sorted(colours[0]),
    )
    assert back.get("outcome", {}).get("reason") == record.get("outcome", {}).get("reason")
    return back


@pytest.mark.parametrize("preset", ShogiOptions.presets)
def test_a_written_game_reads_back(preset):
    *_, game = random_game(len(preset), 200, preset=preset)
    assert usi(check_round_trip(record_of(game))) == usi(record_of(game))


@pytest.mark.parametrize("dealer", [0, 1])
@pytest.mark.parametrize(
    ("reason", "winners"),
    [
        *((reason, [seat]) for reason in ("resigned", "time", "forfeit") for seat in (0, 1)),
        ("agreed", [0, 1]),
        ("abandoned", []),
    ],
)
def test_the_rooms_result_reads_back_whoever_was_to_move(dealer, reason, winners):
    game = after(OPENING, start("shogi", 2, dealer=dealer))
    back = check_round_trip(record_of(game, outcome={"reason": reason, "winners": winners}))
    assert back["names"] == (["Ann", "Bob"] if dealer else ["Bob", "Ann"])


@pytest.mark.parametrize(
    ("position", "moves", "word"),
    [
        (sfen("bK5i wK5a bP5c", "bG"), "G*5b", "詰み"),
        (sfen(ENTERED, "bR bB"), "win", "入玉勝ち"),
        (DIAGRAMS_SFEN, "5a4a 5i4i 4a5a 4i5i " * 3, "千日手"),
        (sfen("bK5i wK5a bR4e"), "4e5e 5a4a 5e4e 4a5a " * 3, "反則負け"),
        (sfen("bK5i wK5a bR5e", to_move="w"), "5a4a 5e4e 4a5a 4e5e " * 3, "反則勝ち"),
    ],
)
def test_each_ending_of_the_rules_is_written_with_its_word(position, moves, word):
    record = record_of(after(moves, start("shogi", 2, position=position)))
    check_round_trip(record)
    assert KIF.write(record).decode("cp932").splitlines()[-2].endswith(word)


def test_a_file_is_written_in_shift_jis_as_programs_expect():
    more = {"started_at": "2026-03-01T10:00:00+00:00", "outcome": {"reason": "resigned", "winners": [1]}}
    record = record_of(after("3c3d", start("shogi", 2, preset="rook")), **more)
    assert KIF.write(record).decode("cp932").split("\r\n") == [
        "#KIF version=2.0 encoding=Shift_JIS",
        "開始日時：2026/03/01 10:00:00",
        "手合割：飛車落ち",
        "下手：Ann",
        "上手：Bob",
        "手数----指手---------消費時間--",
        "   1 ３四歩(33)   ( 0:00/00:00:00)",
        "   2 投了",
        "まで1手で上手の勝ち",
        "",
    ]
    assert "持駒：歩十二" in KIF.write(record_of(setting("bK5i wK5a", "wP " * 12))).decode("cp932")


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Пётр", "Пётр"), ("Євгенія Ґудзь", "Евгенiя Гудзь"), ("Zoë 🎲", "Zoe ?"), ("x\n1 投了", "x 1 投了")],
)
def test_a_name_is_readable_in_any_program_and_exact_in_ours(name, shown):
    record = record_of(after("7g7f"), names=[name, "Bob"])
    assert f"先手：{shown}" in KIF.write(record).decode("cp932").splitlines()
    assert check_round_trip(record)["names"] == [name, "Bob"]
