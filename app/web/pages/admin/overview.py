"""The site at a glance, its settings, and the log of what operators have done."""

import re
from functools import partial
from typing import NamedTuple, get_args

from fastapi import APIRouter, Request, Response

from app.moderation.acts import Operator
from app.moderation.policy import Policy
from app.settings import Access, Settings
from app.store.moderation import census, operators
from app.web.http.context import Registry, registry_of, visitor_of
from app.web.pages.admin.frame import PAGE, Start, TheOperator, paged, render_admin
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt, unknown_button

router = APIRouter(prefix="/admin")

CHOICES: dict[str, dict[str, object]] = {
    "access": {value: value for value in get_args(Access)},
    "public_tables": {"true": True, "false": False},
}


class Setting(NamedTuple):
    variable: str
    value: str
    source: str


@router.get("")
async def overview(request: Request, operator: TheOperator) -> Response:
    return await _page(request, operator, NO_REFUSAL)


@router.post("/settings")
async def change_setting(
    request: Request, operator: TheOperator, registry: Registry, fields: Fields
) -> Response:
    async def change() -> str:
        name, value = fields.get("name", ""), fields.get("value", "")
        if value not in CHOICES.get(name, ()):
            raise unknown_button()
        await registry.services.policy.change(operator.id, name, CHOICES[name][value])
        return "/admin#settings"

    return await attempt(change(), fields, partial(_page, request, operator))


@router.get("/log")
async def log(request: Request, operator: TheOperator, start: Start = 0) -> Response:
    async with operator.database.read() as connection:
        acts = await operators.acts(connection, PAGE + 1, start)
        names = await census.true_names(
            connection, {id for act in acts for id in (act.operator_id, act.user_id)}
        )
    return await render_admin(request, "log", paged(acts, start) | {"names": names})


async def _page(request: Request, operator: Operator, refusal: Refusal) -> Response:
    settings = registry_of(request).services.settings
    async with operator.database.read() as connection:
        counts = await census.counts(connection)
    values = {
        "counts": counts,
        "person": await visitor_of(request),
        "source": settings.source,
        "others": [_setting(settings, name) for name in Settings.model_fields if name not in Policy._fields],
    }
    return await render_admin(request, "overview", values, refusal)


def _setting(settings: Settings, name: str) -> Setting:
    value = getattr(settings, name)
    shown = "" if value is None else str(value)
    if name in ("database", "redis"):  # an address may hold a password, before its host or in its query
        shown = re.sub(r"(?<=://).*@|\?.*", "", shown)
    return Setting(f"KOZYR_{name.upper()}", shown, settings.source(name))
