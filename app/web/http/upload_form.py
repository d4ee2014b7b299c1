"""Reads the form that brings a record. It may have a megabyte, which Starlette would parse in one piece."""

import re
from urllib.parse import unquote_to_bytes

from fastapi import Request
from starlette.datastructures import UploadFile
from starlette.types import Message

from app.core.slices import in_slices

CHUNK_BYTES = 16_384
_CHUNK = re.compile(rb".{1,%d}[^%%]{0,2}" % CHUNK_BYTES, re.DOTALL)  # which never ends within an escape


async def uploaded(request: Request) -> tuple[bytes | None, bytes]:
    """The file, if one was chosen, and what was pasted."""
    body = await request.body()
    if request.headers.get("content-type", "").lower().startswith("application/x-www-form-urlencoded"):
        return None, await _pasted_in(body)
    starts = in_slices(range(0, len(body), CHUNK_BYTES))

    async def receive() -> Message:
        start = await anext(starts, len(body))
        chunk = body[start : start + CHUNK_BYTES]
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    async with Request(request.scope, receive).form() as form:
        file, pasted = form.get("file"), form.get("text")
        chosen = await file.read() if isinstance(file, UploadFile) and file.filename else None
    return chosen, pasted.encode(errors="replace") if isinstance(pasted, str) else b""


async def _pasted_in(urlencoded: bytes) -> bytes:
    _, found, rest = (b"&" + urlencoded).rpartition(b"&text=")
    escaped = rest.partition(b"&")[0].replace(b"+", b" ") if found else b""
    text = b"".join([unquote_to_bytes(chunk) async for chunk in in_slices(_CHUNK.findall(escaped))])
    return text.decode(errors="replace").encode()
