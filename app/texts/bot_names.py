"""What a bot is called, the same at the table, on the sheet, in history and in records."""

from app.texts.reader import Reader


def bot_name(t: Reader, seat: int, players: int, *, all_bots: bool = False) -> str:
    """A bot has its seat's number, counted from 1, unless it is the only one at a table of two."""
    return f"{t('room.bot')} {seat + 1}" if players > 2 or all_bots else t("room.bot")
