"""Outside engines: stand-ins that misbehave, and the two real ones."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

import psutil
import pytest
from click.testing import CliRunner

from app import DATA
from app.bots import choose, levels
from app.bots.arena import BotTable
from app.bots.engines import EngineSettings, configure, programs, running, stop_engines
from app.cli import main
from app.core.command_lines import split_command
from app.games import find_game
from tests.kit import play, start
from tests.support.processes import eventually, program
from tests.support.server import Server

CORNER = {"go": "place a1", "shogi": "move 1a 1b"}  # the stand-in's move, which no bot would make
KO = "black d5 e4 e6; white e5 f4 f6 g5"


class StandIn:
    def __init__(self, folder):
        self.folder = folder

    def command(self, habit="none"):
        script = Path(__file__).with_name("stand_in_engine.py")
        return shlex.join([sys.executable, "-IS", str(script), str(self.folder), habit])

    def install(self, habit="none", *, is_patient=True):
        configure(EngineSettings(self.command(habit), self.command(habit), is_patient))

    def runs(self):
        return [int(file.stem) for file in self.folder.glob("*.heard")]

    def heard(self):
        return [line for file in self.folder.glob("*.heard") for line in file.read_text().splitlines()]


@pytest.fixture(autouse=True)
def _usual_engines(monkeypatch):
    monkeypatch.setattr("app.bots.BOARD_SECONDS", 0.01)  # for the normal bot
    yield
    stop_engines()
    configure(EngineSettings())


@pytest.fixture
def stand_in(tmp_path):
    (tmp_path / "an engine").mkdir()
    return StandIn(tmp_path / "an engine")


def opened(game):
    return play(start(game, 2), "0 place e5" if game == "go" else "0 move 7g 7f")


def experts_move(game, **how):
    seat = game.waiting()[0]
    move = choose(game.sight(seat), "expert", Random(0), **how)
    assert move in game.legal()[seat]
    return move


def has_expert(game, **options):
    return "expert" in levels(game, find_game(game).options.resolve(options))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_expert_is_offered_for_the_rules_that_a_named_engine_can_play(stand_in):
    stand_in.install()
    assert has_expert("go", preset="chinese") and has_expert("shogi", preset="rook")
    assert not has_expert("go", preset="capture")
    experts_move(start("go", 2, preset="capture"))
    assert not stand_in.runs()


@pytest.mark.parametrize("setting", ["off", "OFF", "no-such-engine --gtp"])
def test_with_no_engine_there_is_no_expert_and_its_seat_is_played_all_the_same(setting, caplog):
    configure(EngineSettings(setting, setting))
    for game in CORNER:
        assert not has_expert(game)
        experts_move(opened(game))
    assert ("KOZYR_GTP_ENGINE names no-such-engine" in caplog.text) == ("such" in setting)


def test_the_disk_is_searched_once(monkeypatch):
    configure(EngineSettings())
    searches = []
    monkeypatch.setattr(programs.shutil, "which", lambda name, path=None: searches.append((name, path)))
    assert not any(has_expert("go") for _ in range(3))
    assert searches == [("gnugo", None), ("gnugo", "/usr/games")]


def test_an_engine_that_is_removed_while_the_server_runs_is_replaced(tmp_path, caplog):
    (engine := tmp_path / "engine").touch(0o700)
    configure(EngineSettings(str(engine), is_patient=True))
    assert has_expert("go")
    engine.unlink()
    experts_move(opened("go"))
    assert "has ended" in caplog.text


@pytest.mark.parametrize("game", CORNER)
def test_one_process_makes_every_move_of_the_expert_and_none_of_the_other_bots(stand_in, game):
    stand_in.install()
    assert choose(opened(game).sight(1), "normal", Random(0)) != CORNER[game]
    assert not stand_in.runs()
    assert [experts_move(opened(game)) for _ in range(3)] == [CORNER[game]] * 3
    assert len(stand_in.runs()) == 1


@pytest.mark.parametrize(
    ("game", "habit", "logged"),
    [
        *[(game, "hangs", "did not answer in time") for game in CORNER],
        *[(game, "dies", "has ended") for game in CORNER],
        *[(game, "resigns", "resigned") for game in CORNER],
        *[(game, "cheats", "made the illegal move") for game in CORNER],
        ("go", "cannot-start", "has ended"),
        ("go", "refuses", "answered 'play b e5' with '?"),
        ("go", "talks-nonsense", "answered 'genmove w' with"),
        ("go", "floods", "gave an endless answer"),
        ("shogi", "floods", "did not answer in time"),
        ("shogi", "never-ends-a-line", "wrote an endless line"),
        ("shogi", "talks-nonsense", "made the illegal move ''"),
        ("shogi", "claims-a-win", "made the illegal move 'win'"),
    ],
)
def test_a_faulty_engine_is_replaced_for_one_move_and_started_afresh(
    stand_in, monkeypatch, caplog, game, habit, logged
):
    stand_in.install(habit)
    monkeypatch.setattr(running, "MOVE_SECONDS", 0.2 if "in time" in logged else 30)
    assert experts_move(opened(game)) != CORNER[game]
    [first] = stand_in.runs()
    assert logged in caplog.text
    eventually(lambda: is_gone(first))
    monkeypatch.setattr(running, "MOVE_SECONDS", 30)
    assert experts_move(opened(game)) == CORNER[game]


def test_an_engine_that_is_slow_to_start_holds_up_no_move_and_is_not_started_again(stand_in, monkeypatch):
    stand_in.install("starts-slowly", is_patient=False)
    monkeypatch.setattr(running, "START_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(running, "MOVE_SECONDS", 30)
    assert CORNER["go"] not in [experts_move(opened("go")) for _ in range(2)]
    (stand_in.folder / "go-ahead").touch()
    eventually(lambda: experts_move(opened("go")) == CORNER["go"])
    assert len(stand_in.runs()) == 1


def test_an_engine_that_never_starts_is_given_up(stand_in, monkeypatch, caplog):
    stand_in.install("starts-slowly")
    monkeypatch.setattr(running, "START_SECONDS", 0.1)
    assert experts_move(opened("shogi")) != CORNER["shogi"]
    assert "did not answer in time" in caplog.text


def test_neither_a_hanging_engine_nor_its_child_outlives_a_killed_worker(stand_in):
    work = (
        "import sys; from app.bots.engines.child import Child; "
        "engine = Child(sys.argv[1:]); engine.send('go'); sys.stdin.read()"
    )
    command = [sys.executable, "-c", work, *split_command(stand_in.command("has-a-child"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=DATA) as worker:
        eventually(lambda: any(line.startswith("child") for line in stand_in.heard()))
        descendants = [each.pid for each in psutil.Process(worker.pid).children(recursive=True)]
        worker.kill()
    assert len(descendants) == 3
    eventually(lambda: all(map(is_gone, descendants)))


def test_gtp_is_told_the_handicap_with_its_points_in_the_komi(stand_in):
    stand_in.install("knows-more")
    experts_move(play(start("go", 2, counting="chinese", handicap=2, komi=0.5), "1 place e5"))
    size, clear, rules, *rest = stand_in.heard()[2:]
    assert (size, clear) == ("boardsize 9", "clear_board")
    assert json.loads(rules.removeprefix("kata-set-rules ")).items() >= {("ko", "POSITIONAL")}
    assert rest == [
        *("komi 2.5", "play b c3", "play b g7", "play w e5"),
        *("time_settings 0 1 1", "time_left b 1 1", "genmove b"),
    ]


@pytest.mark.parametrize("habit", ["none", "knows-more"])
def test_marking_is_left_to_the_built_in_bot_and_so_is_playing_out_unless_the_engine_can(stand_in, habit):
    stand_in.install(habit)
    game = play(opened("go"), "1 pass, 0 pass")
    assert experts_move(game) != CORNER["go"]
    assert experts_move(play(game, "0 mark e5, 0 resume")) == CORNER["go"]
    assert stand_in.heard()[-6:-3] == ["play b e5", "play w pass", "play b pass"]
    move = experts_move(play(game, "1 pass, 0 pass, 1 resume"))
    assert (move == CORNER["go"], "kgs-genmove_cleanup w" in stand_in.heard()) == (habit != "none",) * 2


def test_usi_is_told_the_first_position_and_every_move(stand_in):
    stand_in.install()
    sfen = "4k3l/9/9/4P4/9/9/9/9/4K4 b G 1"
    experts_move(play(start("shogi", 2, position=sfen), "0 promote 5d 5c, 1 move 5a 4a, 0 drop G 9e"))
    position, search = stand_in.heard()[-2:]
    assert position == f"position sfen {sfen} moves 5d5c+ 5a4a G*9e"
    assert search == "go btime 0 wtime 0 byoyomi 600"


def test_a_win_is_declared_whatever_the_engine_would_do(stand_in):
    stand_in.install()
    assert experts_move(start("shogi", 2, position="RRBBK4/GGGGSS3/9/9/9/9/9/9/8k b 2P 1")) == "declare"


@pytest.mark.parametrize("game", CORNER)
def test_the_hint_command_asks_the_engine_in_the_settings(stand_in, monkeypatch, game):
    monkeypatch.setenv("KOZYR_GTP_ENGINE" if game == "go" else "KOZYR_USI_ENGINE", stand_in.command())
    first = opened(game).view(0)["last"]["move"]
    record = {"game": game, "players": 2, "dealer": 1, "moves": [[0, first]]}
    result = CliRunner().invoke(main, ["hint", "-", "--seat", "1", "--seed", "1"], input=json.dumps(record))
    assert result.output == f"{CORNER[game]}\n"


def test_a_command_line_is_checked_when_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.setenv("KOZYR_SETTINGS_FILE", str(tmp_path / "kozyr.env"))
    assert "quotes are closed" in CliRunner().invoke(main, ["settings", "KOZYR_GTP_ENGINE=a 'b"]).stderr


def test_a_windows_path_keeps_its_backslashes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        words = split_command(r'"C:\Program Files\katago.exe" gtp -model nets\#1.gz')
    assert words == [r"C:\Program Files\katago.exe", "gtp", "-model", r"nets\#1.gz"]


@pytest.mark.sweep
def test_a_servers_workers_use_its_setting_and_a_room_outlasts_the_engine(stand_in, tmp_path):
    def answered(player):
        player.move(player.legal[len(player.legal) // 2])
        player.until(lambda view: player.legal)

    database = f"sqlite:///{tmp_path / 'kozyr.db'}"
    with Server(database, bot_workers=1, gtp_engine=stand_in.command("resigns")) as server:
        guest = server.guest()
        code = guest.open_room("go", bots="expert", pace="instant")
        player = server.connect(code, guest)
        player.until(lambda view: player.legal)
        while "a1" not in server.connect(code).view["table"]["pieces"]:
            answered(player)
        [entry] = map(json.loads, server.log().splitlines())
        assert "resigned, so the normal bot moves" in entry["message"]
        server.hang_up()
        server.stop()
        eventually(lambda: all(map(is_gone, stand_in.runs())))
        server.env["KOZYR_GTP_ENGINE"] = "off"
        server.start()
        answered(server.connect(code, guest))
        assert len(stand_in.runs()) == 2


def test_gnu_go_is_found_and_does_not_retake_a_ko_at_once(caplog):
    program("gnugo")
    assert has_expert("go")
    assert experts_move(play(start("go", 2, position=KO), "0 place f5"), playouts=200) != "place e5"
    assert running._running["gtp"].session.name == "GNU Go"
    assert not caplog.text


def test_fairy_stockfish_finds_a_mate_and_knows_that_a_pawns_drop_may_not_give_one(caplog):
    program("fairy-stockfish")
    mate = start("shogi", 2, position="k8/9/1G7/9/9/9/9/9/8K b GP 1")
    assert play(mate, f"0 {experts_move(mate, playouts=200)}").winners == [0]
    experts_move(start("shogi", 2, position="kn7/9/1G7/9/9/9/9/9/8K b P 1"), playouts=200)
    assert "usi" in running._running
    assert not caplog.text


@pytest.mark.parametrize(("game", "engine"), [("go", "gnugo"), ("shogi", "fairy-stockfish")])
def test_a_counted_move_does_not_depend_on_what_the_engine_has_thought_before(game, engine):
    program(engine)
    first = experts_move(opened(game), playouts=200)
    experts_move(start(game, 2), playouts=200)
    assert experts_move(opened(game), playouts=200) == first


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "engine", "options"),
    [
        ("go", "gnugo", {"counting": "chinese", "handicap": 2}),
        ("shogi", "fairy-stockfish", {"preset": "two-piece"}),
    ],
)
def test_a_real_engine_beats_the_easy_bot_at_a_handicap_with_no_fault(caplog, game, engine, options):
    program(engine)
    match = start(game, 2, **options)
    bots = BotTable(match, ["easy", "expert"], Random(0), playouts=200)
    while not match.over:
        match.apply(*bots.next_move())
    assert (match.winners, caplog.text) == ([1], "")
