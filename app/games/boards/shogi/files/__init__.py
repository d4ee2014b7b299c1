"""The files of Shogi programs.

rsshogi's readers are not used: they stop silently at a line that they cannot read, and do not say why a move
is illegal.
"""

from app.engine.records.formats import FileFormat
from app.games.boards.shogi.files import csa, kif
from app.games.boards.shogi.files.kif_writer import write_kif

KIF = FileFormat("kif", kif.recognises, kif.read, write_kif, "text/plain; charset=Shift_JIS")
CSA = FileFormat("csa", csa.recognises, csa.read)
