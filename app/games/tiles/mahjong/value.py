"""What a complete hand is worth. The `mahjong` library finds its yaku and fu."""

from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from app.games.tiles.mahjong.facts import Meld
from app.games.tiles.mahjong.tiles import COPIES, INDEX, RED_FIVES, Tile

# The yaku that come from how a hand was won, by the library's names for them.
Luck: TypeAlias = Literal[
    "riichi", "daburu_riichi", "ippatsu", "rinshan", "chankan", "haitei", "houtei", "tenhou", "chiihou"
]

MANGAN = 2000  # in base points, of which a winner gets four times as many and a winning dealer six
YAKUMAN = 8000
_LIMITS = ((13, "yakuman", YAKUMAN), (11, "sanbaiman", 6000), (8, "baiman", 4000), (6, "haneman", 3000))

# In the order of Tenhou's numbers for them, which is also the order in which they are read out.
YAKU = (
    *("tsumo", "riichi", "ippatsu", "chankan", "rinshan", "haitei", "houtei", "pinfu", "tanyao", "iipeikou"),
    *["seat-wind"] * 4,
    *["round-wind"] * 4,
    *("haku", "hatsu", "chun", "double-riichi", "chiitoitsu", "chanta", "ittsu", "sanshoku"),
    *("sanshoku-doukou", "sankantsu", "toitoi", "sanankou", "shousangen", "honroutou", "ryanpeikou"),
    *("junchan", "honitsu", "chinitsu", "renhou", "tenhou", "chiihou", "daisangen", "suuankou", "suuankou"),
    *("tsuuiisou", "ryuuiisou", "chinroutou", "chuuren", "chuuren", "kokushi", "kokushi", "daisuushii"),
    *("shousuushii", "suukantsu", "dora", "ura-dora", "red-five"),
)


class Hand(NamedTuple):
    """A complete hand, and all else that its value depends on."""

    held: tuple[Tile, ...]  # without the winning tile
    melds: tuple[Meld, ...]
    winning: Tile
    is_tsumo: bool
    seat_wind: Tile
    round_wind: Tile
    open_tanyao: bool = True
    luck: frozenset[Luck] = frozenset()
    dora_indicators: tuple[Tile, ...] = ()
    ura_indicators: tuple[Tile, ...] = ()


class Value(NamedTuple):
    yaku: tuple[tuple[str, int], ...]  # each with its han, dora too
    fu: int
    yakuman: int = 0  # how many, leaving out one that is only counted up from 13 han

    @property
    def han(self) -> int:
        return sum(han for _, han in self.yaku)

    @property
    def limit(self) -> str | None:
        reached = (name for han, name, _ in _LIMITS if self.han >= han)
        return next(reached, "mangan" if self.base == MANGAN else None)

    @property
    def base(self) -> int:
        if self.yakuman:
            return self.yakuman * YAKUMAN
        reached = (points for han, _, points in _LIMITS if self.han >= han)
        return next(reached, min(self.fu << self.han + 2, MANGAN))


@lru_cache(maxsize=1 << 12)
def value_of(hand: Hand) -> Value | None:
    """Nothing, if it has no yaku."""
    # The library takes a twentieth of a second to import, which most commands are spared.
    from mahjong.hand_calculating.hand import HandCalculator
    from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
    from mahjong.hand_calculating.yaku_config import YAKU_ID_TO_TENHOU_ID
    from mahjong.meld import Meld as Called

    tiles = [hand.winning, *hand.held, *(tile for meld in hand.melds for tile in meld.tiles)]
    numbers = _numbered(tiles)
    melds, start = [], 1 + len(hand.held)
    for meld in hand.melds:
        own, start = numbers[start : start + len(meld.tiles)], start + len(meld.tiles)
        melds.append(Called(Called.KAN if meld.is_kan else meld.kind, sorted(own), opened=meld.is_open))
    config = HandConfig(
        is_tsumo=hand.is_tsumo,
        player_wind=INDEX[hand.seat_wind],
        round_wind=INDEX[hand.round_wind],
        options=OptionalRules(
            has_open_tanyao=hand.open_tanyao,
            has_aka_dora=any(tile in RED_FIVES for tile in tiles),
            has_double_yakuman=False,
        ),
    )
    for luck in hand.luck:
        setattr(config, f"is_{luck}", True)
    found = HandCalculator.estimate_hand_value(
        numbers,
        numbers[0],
        melds,
        dora_indicators=_numbered(hand.dora_indicators),
        ura_dora_indicators=_numbered(hand.ura_indicators),
        config=config,
    )
    if not found.yaku:
        assert found.error == HandCalculator.ERR_NO_YAKU, found.error
        return None
    yaku = sorted(
        (YAKU_ID_TO_TENHOU_ID[each.yaku_id], (found.is_open_hand and each.han_open) or each.han_closed)
        for each in found.yaku
    )
    yakuman = sum(each.is_yakuman for each in found.yaku)
    return Value(tuple((YAKU[number], han) for number, han in yaku), found.fu or 0, yakuman)


def _numbered(tiles: list[Tile] | tuple[Tile, ...]) -> list[int]:
    """The library numbers all 136 tiles, and takes the first five of a suit for the red one."""
    used, numbers = Counter[Tile](), []
    for tile in tiles:
        used[tile] += 1
        numbers.append(INDEX[tile] * COPIES + (0 if tile in RED_FIVES else COPIES - used[tile]))
    return numbers
