"""What a bot is called, the same at the table, on the sheet, in history and in records."""

from app.core.faces import bot_at
from app.texts.reader import Reader


def bot_name(t: Reader, seat: int, players: int, *, first: int | None = None, all_bots: bool = False) -> str:
    """Every name begins with "Bot", so that it is marked as one wherever it is written.

    Without `first`, a bot has its seat's number, counted from 1, unless it is the only one at a table of two.
    """
    if bot := bot_at(seat, first):
        return t(f"bot-name.{bot}")
    return f"{t('room.bot')} {seat + 1}" if players > 2 or all_bots else t("room.bot")
