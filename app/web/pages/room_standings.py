"""Who wins in a room: by person, by partnership, and head to head."""

from fastapi import APIRouter, Request, Response

from app.accounts.counting import count_finished
from app.games.pads import listing_for_pad
from app.store import names
from app.store.matches import access, standings
from app.texts.house_rules import title
from app.web.http.context import Language, TheDatabase, Visitor
from app.web.http.limits import room_by_code
from app.web.http.rendering import render

router = APIRouter()


@router.get("/r/{code}/standings")
async def room_standings(
    request: Request, code: str, database: TheDatabase, visitor: Visitor, language: Language, game: str = ""
) -> Response:
    """It counts the matches that the visitor finds in the room's history."""
    room = await room_by_code(request, code)
    chosen = listing_for_pad(game).id if game else None
    await count_finished(database)
    async with database.read() as connection:
        rights = await access.to_room(connection, room.id, visitor.id if visitor else None)
        of_room = standings.RoomStandings(connection, room.id, rights)
        games = await of_room.games()
        people = await of_room.people(chosen)
        partners, rivals = await of_room.partners(chosen), await of_room.rivals(chosen)
        in_pairs = (id for pair in (*partners, *rivals) for id in (pair.one, pair.other))
        labels = await names.in_room(connection, room.id, [*(row.user_id for row in people), *in_pairs])
    scores = [(person.wins, person.matches) for person in people]
    values = {
        "room": room,
        "game": chosen,
        "games": {id: title(language, id, None) for id in games},
        "people": [(scores.index(score) + 1, person) for score, person in zip(scores, people, strict=True)],
        "partners": partners,
        "rivals": rivals,
        "names": labels,
        "is_open": room.public or rights.is_member,
        "visitor": visitor,
    }
    return render(request, "standing/room.html", values)
