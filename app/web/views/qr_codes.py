"""A link as a picture that a phone's camera reads."""

from io import BytesIO

import segno
from fastapi import Response


def qr_code(link: str) -> Response:
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="svg", omitsize=True, light="#fff", border=3)
    return Response(picture.getvalue(), media_type="image/svg+xml")
