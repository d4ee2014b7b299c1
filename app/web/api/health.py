from fastapi import APIRouter
from sqlalchemy import select

from app.web.http.context import TheDatabase

router = APIRouter(tags=["Server"])


@router.get("/healthz")
async def health(database: TheDatabase) -> dict[str, str]:
    """200 once the database answers."""
    async with database.read() as connection:
        await connection.execute(select(1))
    return {"status": "ok"}
