"""Reads the form that brings a record. It may have a megabyte, which Starlette would parse in one piece."""

import asyncio
from urllib.parse import parse_qs

from fastapi import Request
from starlette.datastructures import UploadFile
from starlette.types import Message

from app.core.slices import in_slices

CHUNK_BYTES = 16_384


async def uploaded(request: Request) -> tuple[bytes | None, bytes]:
    """The file, if one was chosen, and what was pasted."""
    body = await request.body()
    if request.headers.get("content-type", "").lower().startswith("application/x-www-form-urlencoded"):
        fields = await asyncio.to_thread(parse_qs, body.decode("latin-1"))
        return None, fields.get("text", [""])[-1].encode(errors="replace")
    starts = in_slices(range(0, len(body), CHUNK_BYTES))

    async def receive() -> Message:
        start = await anext(starts, len(body))
        chunk = body[start : start + CHUNK_BYTES]
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    async with Request(request.scope, receive).form() as form:
        file, pasted = form.get("file"), form.get("text")
        chosen = await file.read() if isinstance(file, UploadFile) and file.filename else None
    return chosen, pasted.encode(errors="replace") if isinstance(pasted, str) else b""
