"""The operators' pages. None reads a journal, so none can show a card."""

from fastapi import APIRouter

from app.web.pages.admin import claim, health, invitations, overview, people, reports, tables

router = APIRouter()
for page in (claim, health, invitations, overview, people, reports, tables):
    router.include_router(page.router)
