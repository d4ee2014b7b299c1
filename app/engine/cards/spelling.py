"""Cards and moves as people type them, in English, Russian or Ukrainian, turned into the notation."""

import re
from collections.abc import Collection, Iterator, Mapping

from app.core.messages import Msg, Refused
from app.core.normalising import normalised
from app.engine.cards.pack import JOKERS, RANKS, SUITS, Card, deck
from app.engine.cards.verbs import Arg, Verb

# Beside the notation's own letters. Cyrillic т is the ace; Cyrillic а and Latin b only look like A and В.
_RANK_WORDS = {
    "2": "двойка двойку двійка двійку",
    "3": "тройка тройку трійка трійку",
    "4": "четверка четверку четвірка четвірку",
    "5": "пятерка пятерку пятірка пятірку",
    "6": "шестерка шестерку шістка шістку",
    "7": "семерка семерку сімка сімку",
    "8": "восьмерка восьмерку вісімка вісімку",
    "9": "девятка девятку",
    "T": "10 десятка десятку",
    "J": "в b валет валета",
    "Q": "д дама даму",
    "K": "к король короля",
    "A": "т а туз туза",
}
# Cyrillic н only looks like H. Cyrillic с is left out: it looks like C, but sounds like S.
_SUIT_WORDS = {
    "C": "♣ ♧ т тр треф трефа трефы трефи к кр крести крестей х хрест хреста хрести",
    "D": "♦ ♢ б буб бубен бубей бубна бубны буби бубни бубон",
    "H": "♥ ♡ ❤ ч н черв червей черва червы черви чирв чирва чирви",
    "S": "♠ ♤ п пик пика пики пік піка піки",
}
_RANKS = {word: rank for rank in RANKS for word in (rank.lower(), *_RANK_WORDS[rank].split())}
_SUITS = {word: suit for suit in SUITS for word in (suit.lower(), *_SUIT_WORDS[suit].split())}
_CARDS = {
    **{sign + word: rank + _SUITS[sign] for word, rank in _RANKS.items() for sign in "♣♦♥♠♧♢♡♤❤"},
    **{first + second: rank + suit for first, rank in _RANKS.items() for second, suit in _SUITS.items()},
    **{joker.lower(): joker for joker in JOKERS},
}
_OWN_NAME = re.compile(r"[a-z](\d\d)?", re.ASCII)  # of a game's own card, as Karuta's I01
_UNSEEN = str.maketrans("ё", "е", "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff'’ʼ")


def tidy_cards(text: str) -> list[Card]:
    return [_tidy(word) for word in _words(text)]


def tidy_move(move: str) -> str:
    """`10h` and `дама пик` become `TH` and `QS`. A word with two meanings is left to `read_move`."""
    verb, *args = _words(move) or [""]
    return " ".join([_plain(verb), *map(_tidy, args)])


def read_move(typed: str, verbs: Mapping[str, Verb], pack: Collection[Card]) -> str:
    """Reads each word as the kind that its verb takes, or raises `Refused` with the word that is misspelt."""
    name, *words = _words(typed) or [""]
    if (verb := verbs.get(_plain(name))) is None:
        raise Refused(Msg("spelling.verb", name=name, choices=sorted(verbs)))
    if len(words) < len(verb.args) - verb.optional:
        words = " ".join(words).split()  # in `ask 2 к`, they are a seat and a rank
    read = [_read(arg, word, pack) for arg, word in zip(verb.args, words, strict=False)]
    return " ".join([_plain(name), *read, *words[len(read) :]])


def with_the_other_t(typed: str) -> Iterator[tuple[str, Msg]]:
    """Each move that may have been meant, had a T been of the other alphabet, and what to say of that."""
    words = _words(typed)
    for at, word in enumerate(words):
        plain = _plain(word)
        # In plain Latin, as in TS, it is the notation's own ten.
        if plain in _CARDS and not plain.isascii() and plain[0] in "tт" and plain[1:] in _SUITS:
            other, reason = ("a", "spelling.latin-t") if plain[0] == "t" else ("t", "spelling.cyrillic-t")
            meant = " ".join([*words[:at], other + plain[1:], *words[at + 1 :]])
            yield tidy_move(meant), Msg(reason, name=word)


def _words(text: str) -> list[str]:
    """A rank and its suit are one word even with a space between, unless the suit is a Latin letter."""
    words: list[str] = []
    for word in filter(_plain, re.split(r"[\s,;]+|\.(?!\w)", text)):
        if words and _plain(words[-1]) in _RANKS and _plain(word) in _SUITS and not word.isascii():
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _plain(word: str) -> str:
    return normalised(word).lower().translate(_UNSEEN).replace(" ", "")


def _tidy(word: str) -> str:
    plain = _plain(word)
    if plain in _CARDS:
        return _CARDS[plain]
    if _OWN_NAME.fullmatch(plain):
        return plain.upper()
    if plain.isdigit() or (plain in _RANKS) == (plain in _SUITS):
        return plain
    return _RANKS.get(plain) or _SUITS[plain]


def _read(arg: Arg, word: str, pack: Collection[Card]) -> str:
    if arg.kind == "card":
        found = card if (card := _tidy(word)) in (*pack, *deck(jokers=True)) else None
    elif arg.kind in ("rank", "suit"):
        found = (_RANKS if arg.kind == "rank" else _SUITS).get(_plain(word))
    else:
        found = _tidy(word)
    if found is None:
        raise Refused(Msg(f"spelling.{arg.kind}", name=word))
    return found
