"""The invitation as a messenger's robot, or any other program, finds it."""

import html
import re

import pytest
import segno


def preview(page):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.text)
    return {name: html.unescape(content) for name, content in found}


def test_a_preview_names_the_host_and_the_game_and_takes_no_seat(sqlite_server):
    host = sqlite_server.guest('<b>"Оля"</b>')
    code = host.open_room("deberts")
    page = sqlite_server.http.get(f"/r/{code}", headers={"Accept-Language": "uk"})
    assert preview(page)["title"] == '<b>"Оля"</b> кличе вас грати: Деберц'
    assert preview(page)["url"] == f"{sqlite_server.url}/r/{code}"
    assert sqlite_server.http.get(preview(page)["image"]).headers["content-type"] == "image/png"
    assert "<b>" not in page.text and "set-cookie" not in page.headers
    assert sqlite_server.http.head(f"/r/{code}").status_code == 200
    assert sqlite_server.connect(code).seq == 0


def test_a_code_that_was_read_aloud_leads_to_the_link(sqlite_server):
    code = sqlite_server.guest().open_room()
    answer = sqlite_server.http.get(f"/r/{code[:5].upper()}-{code[5:]}")
    assert (answer.status_code, answer.headers["location"]) == (303, f"/r/{code}")


def test_the_qr_code_is_of_the_link(sqlite_server):
    code = sqlite_server.guest().open_room()
    picture = sqlite_server.http.get(f"/r/{code}/qr.svg")
    expected = segno.make_qr(f"{sqlite_server.url}/r/{code}").svg_inline(border=3)
    assert picture.headers["content-type"] == "image/svg+xml"
    assert re.findall(r' d="([^"]+)"', expected)[-1] in picture.text


@pytest.mark.parametrize("path", ["/r/2222222222", "/r/%00", "/r/%ED%A0%80", "/r/2222222222/qr.svg"])
def test_a_wrong_link_says_so(sqlite_server, path):
    page = sqlite_server.http.get(path)
    assert page.status_code == 404
    assert "There is no room with this link" in page.text
