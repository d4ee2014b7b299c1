"""SGF files of Go and Renju, as other programs save and open them."""

from random import Random

import pytest
from sgfmill import sgf

from app.bots.arena import BotTable
from app.engine import CLOCK, Refused
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.games import file_formats, find_game
from app.games.boards.sgf import SGF
from app.texts import Reader
from tests.games.boards.go_tables import gnu_go, signs, stones
from tests.kit import start

PLAIN = "(;GM[1]FF[4]SZ[9]KM[6.5];B[cc];W[gg];B[];W[ee])"
PLAIN_MOVES = [[0, "place c7"], [1, "place g3"], [0, "pass"], [1, "place e5"]]
# Black walls off five columns, and White dies inside them on B8: Black leads by 9 + 1 before komi.
WALLS = "".join(f";B[e{row}];W[f{row}]" for row in "abcdefghi") + ";B[];W[bb]"
FIVE = ";B[hh];W[aa];B[ih];W[ca];B[jh];W[ea];B[kh];W[ga];B[lh]"
DOUBLE_THREE = ";B[hh];W[aa];B[ih];W[ca];B[jf];W[ea];B[jg];W[ga];B[jh]"


def read(data):
    [record] = SGF.read(data.encode() if isinstance(data, str) else data)
    return record


def played(record):
    return replay(find_game(record["game"]), parse_record(record))


def fault(data):
    with pytest.raises(Refused) as refused:
        list(SGF.read(data.encode()))
    return Reader("en", refused.value.reason.get("game")).read(refused.value.reason)


def record_of(id, moves, dealer=1, **fields):
    entries = [entry.split(maxsplit=1) for entry in moves.split(",")] if isinstance(moves, str) else moves
    moves = [[int(seat), move] for seat, move in entries]
    return {"game": id, "players": 2, "dealer": dealer, "moves": moves, "names": ["Ann", "Bob"], **fields}


def bots_record(id, seed, bots=("normal", "easy"), **options):
    game, moves = start(id, 2, dealer=seed % 2, **options), []
    table = BotTable(game, bots, Random(seed), playouts=1)
    while not game.over:
        moves.append(table.next_move())
        game.apply(*moves[-1])
    return record_of(id, moves, dealer=seed % 2, options=options)


def assert_reads_back(record):
    again = read(SGF.write(record))
    before, after = played(record), played(again)
    assert after.over and after.view(0)["pieces"] == before.view(0)["pieces"]
    assert {again["names"][seat] for seat in after.winners} == {
        record["names"][seat] for seat in before.winners
    }
    assert again["names"][0] == record["names"][before.black]
    return before, after


def test_both_games_share_one_format():
    assert find_game("go").formats == find_game("renju").formats == (SGF,)
    assert file_formats().count(SGF) == 1


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        f"From: a friend (;_;)\r\n\r\n{PLAIN}\r\n-- \r\nbye\x1a".encode(),
        b"( ;\r\nSZ [9:9] KM[6,5]\r\n;B[cc]\r\n;W[GG] ;B[tt];;W[ee]\r\n)",
        b"(;GaMe[1]SiZe[9]KoMi[6.50];Black[cc];White[gg];Black[tt];White[ee])",
        b"(;SZ[9]KM[6.5];B[cc](;W[gg](;B[](;W[ee])(;W[aa]))(;B[bb]))(;W[hh];B[zz]))",
        b"(;SZ[9]KM[6.5]C[a \\] (;B[aa\\]) \\\\]B[cc];W[gg]XY[z];B[]LB[aa:1];W[ee])",
        *(PLAIN.replace("FF", f"CA[{name}]FF").encode() for name in ("UTF-16", "nonsense", "hex", "idna")),
    ],
)
def test_a_game_is_read_however_it_was_saved(data):
    record = read(data)
    assert SGF.recognises(data)
    assert (record["moves"], record["options"]["komi"]) == (PLAIN_MOVES, 6.5)
    assert not played(record).over


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("CA[Shift_JIS]", "cp932", "ゾ①表"),  # the second bytes of the first and the last are `]` and `\`
        ("CA[gb2312]", "gbk", "乚李乗"),
        ("CA[Big5]", "big5", "也許功"),
        ("CA[EUC-KR]", "cp949", "이창호"),
        ("CA[windows-1251]", "cp1251", "Иван"),
        ("CA[Shift_JIS]", "utf-8", "Іван Ґудзь"),
        ("", "utf-8", "李昌鎬"),
        ("", "latin-1", "André"),
    ],
)
def test_names_and_comments_are_read_in_their_encoding(declared, encoding, name):
    record = read(f"(;PB[{name}]{declared}PW[x]SZ[9];B[cc]C[{name}];W[gg])".encode(encoding))
    assert (record["names"], record["comments"], len(record["moves"])) == ([name, "x"], {"1": name}, 2)


def test_a_second_byte_may_have_been_escaped_as_if_it_were_a_backslash():
    assert read(b"(;CA[SJIS]PB[\x95\\\\]PW[x])")["names"] == ["表", "x"]


def test_a_collection_is_read_as_far_as_its_first_fault():
    records = iter(SGF.read(f"{PLAIN}\n(;GM[4]{FIVE})\n(;GM[1];B[".encode()))
    assert [next(records)["game"], next(records)["game"]] == ["go", "renju"]
    with pytest.raises(Refused):
        next(records)


@pytest.mark.parametrize(
    ("text", "handicap", "black", "white"),
    [
        ("HA[2]AB[dp][pd];W[aa]", 2, "d4 q16", "a19"),
        ("HA[2];AB[dp]AB[pd];W[aa]", 2, "d4 q16", "a19"),
        ("HA[2];W[aa]", 2, "d4 q16", "a19"),
        ("HA[2];B[pd];B[dp];W[aa]", 2, "d4 q16", "a19"),
        ("HA[0];B[pd];B[dp];W[aa]", 2, "d4 q16", "a19"),
        ("HA[2];B[bb];B[cc];W[aa]", 0, "b18 c17", "a19"),
        ("HA[2]AB[bb][cc];W[aa]", 0, "b18 c17", "a19"),
        ("HA[1];B[bb];W[aa]", 0, "b18", "a19"),
        ("AB[bb:cc]AW[aa];AE[bc]PL[W];W[ss]", 0, "b18 c18 c17", "a19 t1"),
    ],
)
def test_handicap_and_set_up_stones_are_placed(text, handicap, black, white):
    game = played(read(f"(;{text})"))
    assert (stones(game, "b"), stones(game, "w")) == (set(black.split()), set(white.split()))
    assert (game.options.handicap, game.to_move) == (handicap, "b")


@pytest.mark.parametrize(
    ("text", "to_move"), [("AB[aa]", "b"), ("AB[aa]PL[W]", "w"), ("HA[2]AB[aa][bb]", "w")]
)
def test_a_position_with_no_moves_says_whose_turn_it_is(text, to_move):
    assert played(read(f"(;{text})")).to_move == to_move


@pytest.mark.parametrize(
    ("text", "komi", "counting"),
    [
        ("GM[1]", 0, "japanese"),
        ("KM[]RU[Korean]", 0, "japanese"),
        ("KM[375]RU[Chinese]", 7.5, "chinese"),
        ("KM[750]RU[AGA]", 7.5, "chinese"),
        ("KM[3.75]RU[NZ]", 7.5, "chinese"),
        ("KM[650]RU[Japanese]", 6.5, "japanese"),
        ("KM[50]AP[GNU Go:3.8]AP[foxwq]", 0.5, "japanese"),
        ("KM[-50]", -50, "japanese"),
        ("KM[375.0]", 375, "japanese"),
        ("KM[0.5]RU[Chinese]HA[2]AB[aa][bb]", 2.5, "chinese"),
    ],
)
def test_komi_and_rules_are_read_as_servers_write_them(text, komi, counting):
    options = read(f"(;{text})")["options"]
    assert (options["komi"], options["counting"]) == (komi, counting)


@pytest.mark.parametrize(
    ("result", "reason", "winners"),
    [
        ("B+R", "resigned", [0]),
        ("w+Resign", "resigned", [1]),
        ("白中盘胜", "resigned", [1]),
        ("W+", "resigned", [1]),
        ("W+Time", "time", [1]),
        ("B+F", "forfeit", [0]),
        ("Draw", "agreed", [0, 1]),
        ("0", "agreed", [0, 1]),
        ("Void", "abandoned", []),
    ],
)
def test_a_result_that_was_not_counted_is_the_records_outcome(result, reason, winners):
    record = read(PLAIN.replace("FF", f"RE[{result}]FF"))
    assert (record["moves"], record["outcome"]) == (PLAIN_MOVES, {"reason": reason, "winners": winners})
    assert read(SGF.write(record))["outcome"] == record["outcome"]


@pytest.mark.parametrize("result", ["", "RE[?]", "RE[Both lost]"])
def test_a_game_with_no_result_stays_unfinished(result):
    assert not played(read(f"(;SZ[9]{result}{WALLS}" + ";B[];W[];B[ba];W[];B[];W[bc];B[];W[])")).over


@pytest.mark.parametrize(
    "ending",
    ["", ";B[]", ";B[];W[]", ";B[tt];W[tt];B[tt]", ";B[];W[]TB[aa:di]TW[ga:ii]", ";TB[bb]", ";AE[bb]"],
)
def test_a_count_is_reached_with_or_without_closing_passes_and_territory(ending):
    record = read(f"(;SZ[9]KM[6.5]RE[B+3,5]{WALLS}{ending})")
    game = played(record)
    assert (game.winners, game.count().lead("b"), signs(game, "dead")) == ([0], 3.5, {"b8"})
    assert "outcome" not in record and not record["comments"]


def test_the_files_result_stands_where_our_count_differs():
    record = read(f"(;SZ[9]KM[6.5]RE[W+2.5]{WALLS})")
    assert played(record).winners == [1]
    assert list(record["comments"].values()) == ["RE[W+2.5]"]


def test_play_may_go_on_after_any_number_of_passes():
    stops = ";B[aa];W[];B[];W[ba];B[];W[];B[];W[ca];B[];W[];B[];W[];B[da]"
    game = played(read(f"(;SZ[9]{stops})"))
    assert (stones(game, "b"), stones(game, "w")) == ({"a9", "d9"}, {"b9", "c9"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;SZ[9];B[cc];W[cc])", "Move 2, W[cc]: There is a stone there already."),
        ("(;SZ[9]AW[ab][ba];B[aa])", "Move 1, B[aa]: Your stone would have no liberty"),
        ("(;SZ[9];B[cc];W[jj])", "Move 2, W[jj]: There is no such point"),
        ("(;SZ[9];B[cc];W[dd];W[ee])", "Move 3, W[ee]: It is Black’s turn."),
        ("(;SZ[9];B[cc];AW[dd];B[ee])", "by hand after move 1"),
        ("(;SZ[9]AB[aa:zz])", "AB[aa:zz] names a point"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "A9 has no liberty"),
        ("(;SZ[11];B[aa])", "a board of 11×11. The boards here are 9×9, 13×13, 19×19."),
        ("(;GM[4]SZ[15:20])", "a board of 15×20. The boards here are 15×15, 19×19."),
        ("(;GM[3])", "GM[3]"),
        ("(;KM[many])", "KM[many]"),
        ("(;SZ[9];B[cc];W[dd]C[cut sho", "at or after move 2"),
        (f"(;GM[4]RU[Renju]{DOUBLE_THREE};W[oo])", "Move 9, B[jh]: "),
        ("no game here", "no SGF game"),
    ],
)
def test_a_fault_names_the_move_and_the_cause(text, message):
    assert message in fault(text)


@pytest.mark.parametrize("piece", ["(;B[aa]", "(;", "(", "(;C[\\", ";B[]", "]CA[", " ", "AB[aa]"])
def test_a_flood_of_one_piece_is_refused(piece):
    assert fault("(;SZ[9]" + piece * (30_000 // len(piece)))


def test_variations_may_be_nested_to_any_depth():
    assert not read("(;SZ[9]" + "(;" * 20_000 + ")" * 20_001)["moves"]


@pytest.mark.parametrize("count", [300, pytest.param(3000, marks=pytest.mark.sweep)])
def test_a_damaged_file_is_read_or_refused(count):
    random = Random(count)
    samples = [
        f"(;CA[gbk]SZ[9]HA[2]KM[375]RU[Chinese]RE[B+R]AB[aa:ab];W[ii]{WALLS};B[];W[]TB[aa:di])",
        f"(;GM[4]SZ[15]RE[B+]PL[B]AW[oo]{FIVE})",
    ]
    for _ in range(count):
        data = bytearray(random.choice(samples).encode())
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            data[at : at + random.randrange(6)] = random.choices(
                b"()[];:\\BWat019.\x00\x95\xff", k=random.randrange(3)
            )
        try:
            records = list(SGF.read(bytes(data)))
        except Refused:
            continue
        for record in records:
            played(record)


@pytest.mark.parametrize(
    ("text", "rule", "winners"),
    [
        (FIVE, "renju", [0]),
        (f"RE[W+]{DOUBLE_THREE}", "renju", [1]),
        (f"RE[B+R]{DOUBLE_THREE}", "exact", [0]),
        (f"{DOUBLE_THREE};W[oo]", "exact", []),
        (f"RU[Freestyle]{FIVE}", "freestyle", [0]),
    ],
)
def test_the_rule_of_five_in_a_row_is_the_stated_one_or_the_first_that_fits(text, rule, winners):
    game = played(read(f"(;GM[4]{text})"))
    assert (game.options.rule, game.winners) == (rule, winners)
    assert {"h8", "i8", "j8"} <= stones(game, "b")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"counting": "chinese", "handicap": 3, "komi": 375},
        {"preset": "capture"},
        {"position": "white e5"},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "seeds", [range(1, 2), pytest.param(range(2, 8), marks=pytest.mark.sweep)], ids=["few", "many"]
)
def test_a_game_of_go_reads_back_to_the_same_count(options, seeds):
    for seed in seeds:
        before, after = assert_reads_back(bots_record("go", seed, ("random", "random"), **options))
        assert (after.verdict["why"], after.dead) == (before.verdict["why"], before.dead)


@pytest.mark.parametrize(
    "stops",
    [
        "1 resume, 0 place a5, 1 pass, 0 pass, 0 mark b8, 0 agree, 1 agree",
        "1 resume, 0 pass, 1 pass, 0 resume, 0 place a5, 1 pass, 0 pass",
        f"0 mark b8, {CLOCK} time, 0 pass, 1 place a5, 0 pass, 1 pass",
        "0 mark e5, 0 mark b8, 0 mark f5, 0 agree, 1 agree",
    ],
)
def test_a_game_that_was_resumed_or_oddly_marked_reads_back_to_the_same_count(stops):
    record = read(f"(;SZ[9]PB[Ann]PW[Bob]{WALLS};B[];W[])")
    record["moves"] += record_of("go", stops)["moves"]
    before, after = assert_reads_back(record)
    assert (after.verdict["why"], after.dead) == (before.verdict["why"], before.dead)


def test_names_are_kept_as_text():
    names = ["a];B[aa]\\", "Ґ ];CA[gbk"]
    record = record_of("go", "0 place a1", names=names, outcome={"reason": "time", "winners": [1]})
    data = SGF.write(record | {"started_at": "2026-03-01T10:00:00+00:00"})
    root = sgf.Sgf_game.from_bytes(data).get_root()
    assert [root.get(name) for name in ("PB", "PW", "RE", "DT")] == [*names, "W+T", "2026-03-01"]
    assert read(data)["names"] == names


@pytest.mark.parametrize(
    "options", [{"handicap": 2, "komi": 0.5}, {"position": "black a1; white c3"}], ids=str
)
def test_gnu_go_loads_our_file_and_sees_the_same_board(options, tmp_path):
    record = bots_record("go", 0, **options)
    game, file = played(record), tmp_path / "game.sgf"
    file.write_bytes(SGF.write(record))
    with gnu_go() as ask:
        ask(f"loadsgf {file}")
        assert float(*ask("get_komi")) == game.options.komi
        for colour in "bw":
            assert set(ask(f"list_stones {colour}")) == stones(game, colour)
            assert ask(f"captures {colour}") == [str(game.prisoners[colour])]


@pytest.mark.parametrize("preset", find_game("renju").presets)
@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.sweep)], ids=["few", "many"]
)
def test_a_game_of_renju_reads_back_to_the_same_board_and_winner(preset, seeds):
    for seed in seeds:
        assert_reads_back(bots_record("renju", seed, ("random", "random"), preset=preset, fouls="lose"))


def test_swaps_and_suggestions_are_comments_and_players_stand_under_their_final_colours():
    offers = ", ".join(f"1 suggest a{row}" for row in range(1, 11))
    moves = (
        f"0 place h8, 1 swap, 0 place h9, 1 keep, 1 place j9, 0 keep, 0 place g6, 1 ten, {offers}, 0 pick a3"
    )
    outcome = {"reason": "resigned", "winners": [1]}
    record = record_of("renju", moves, options={"preset": "taraguchi"}, outcome=outcome)
    assert_reads_back(record)
    again = read(SGF.write(record))
    assert again["names"] == ["Bob", "Ann"]
    assert (again["comments"]["1"], again["comments"]["5"]) == ("Bob swaps colours", "Ann picks a3")
    assert "Bob suggests a10" in again["comments"]["4"]
