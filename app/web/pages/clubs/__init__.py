"""The pages of clubs and their events."""

from fastapi import APIRouter, Depends

from app.web.http.club_access import limit_changes
from app.web.pages.clubs import club, directing, event, founding, members, new, standings

router = APIRouter(dependencies=[Depends(limit_changes)])
for _page in (founding, club, members, new, standings, event, directing):
    router.include_router(_page.router)
