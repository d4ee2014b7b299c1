from app.engine import Item, Msg
from app.games.parts.chips import Chips


def test_a_row_is_chips_won_less_chips_paid_and_the_pot_outlasts_it():
    chips = Chips(3)
    chips.stake(range(3))
    assert chips.close_row().scores == [-1, -1, -1]
    chips.stake(range(3))
    chips.take_pot(2)
    assert (chips.close_row().scores, chips.pot) == ([-1, -1, 5], 0)


def test_payments_for_one_reason_share_a_line_and_none_is_written_for_nothing():
    chips, why = Chips(2), Msg("chips.stake")
    chips.pay(0, 1, why, to=1)
    chips.pay(0, 2, why, to=1)
    chips.take_pot(1)
    assert [cell.items for cell in chips.close_row().cells] == [[Item(why, -3)], [Item(why, 3)]]


def test_marks_show_the_pot_and_the_seats_whose_chips_have_moved():
    chips = Chips(2)
    chips.stake([1], 2)
    assert [(mark.seat, mark.text) for mark in chips.marks()] == [
        (None, Msg("chips.pot", count=2)),
        (1, Msg("chips.down", count=2)),
    ]
