"""A table's house rules in plain words, from its options and their texts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from app.games import all_games
from app.games.pads import OTHER
from app.texts.reader import Reader


class Summary(NamedTuple):
    title: str
    differences: list[str]  # from the usual game, which is the first preset
    usual: list[str]


def summarise(language: str, game: str, players: int, options: Mapping[str, Any]) -> Summary:
    """`options` lists every option. They may be an old match's, so those that are gone are passed over."""
    summary = Summary(title(language, game, options.get("preset")), [], [])
    if (listing := all_games().get(game)) is None:
        return summary
    t, usual = Reader(language, game), listing.options.resolve({}).listed()
    known = {name: options[name] for name in usual if name in options}
    unsaid = {"preset", *listing.options.model_construct(**known).irrelevant(players)}
    for name, value in known.items():
        if name in unsaid:
            continue
        if value != usual[name]:
            summary.differences.append(rule_in_words(t, name, value))
        elif value:  # a rule that is usually off, or a penalty that is usually nothing, needs no mention
            summary.usual.append(rule_in_words(t, name, value))
    return summary


def title(language: str, game: str, preset: str | None) -> str:
    """The game's name, with its preset's where that tells something: "Deberts · Kharkiv"."""
    if (listing := all_games().get(game)) is None:
        return Reader(language)("pad.other-game") if game == OTHER.id else game
    t, presets = Reader(language, game), listing.options.presets
    if preset not in presets or len(presets) == 1:
        return t("name")
    name = t(f"preset.{preset}.name")
    return name if t("name").casefold() in name.casefold() else f"{t('name')} · {name}"


def match_title(language: str, game: str, options: Mapping[str, Any], opening: Mapping[str, Any]) -> str:
    """A match on real cards may have a title of its own."""
    return opening.get("title") or title(language, game, options.get("preset"))


def rule_in_words(t: Reader, name: str, value: Any) -> str:
    label = t(f"option.{name}.label")
    if value is True:
        return label
    if value is False:
        return t.texts.get(f"option.{name}.off") or t("rule.off", label=label)
    return t("rule.value", label=label, value=value_in_words(t, name, value))


def value_in_words(t: Reader, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return t("rule.yes" if value else "rule.no")
    if isinstance(value, float):
        return t("rule.number", value=value)
    return t.texts.get(f"option.{name}.{value}", str(value))
