"""The state of backups, and the doctor's findings."""

from fastapi import APIRouter, Request, Response

from app.hosting.backups import backup_state
from app.hosting.doctor import examine
from app.web.http.context import Registry
from app.web.pages.admin.frame import TheOperator, render_admin

router = APIRouter(prefix="/admin/health")


@router.get("")
async def health(request: Request, operator: TheOperator, registry: Registry) -> Response:
    settings = registry.services.settings
    values = {"backups": await backup_state(settings, operator.database), "findings": await examine(settings)}
    return await render_admin(request, "health", values)
