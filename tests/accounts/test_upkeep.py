import asyncio
import re
from datetime import timedelta

import pytest

from app.store import user_data, users
from app.store.database import Database
from app.store.tables import chat, metadata, now
from tests.accounts.visiting import (
    PASSWORD,
    Device,
    alert,
    close_code,
    play,
    rows,
    seat,
    stored,
    unused_login,
)
from tests.support.clients import play_on
from tests.support.server import connection_to


def test_a_new_name_reaches_an_open_table_and_old_matches(server):
    guest = server.guest("Оля")
    own, other = play(server, [guest, server.guest()])
    Device(server, guest).do("rename", name=" Ольга ")
    other.until(lambda view: view["room"]["seats"][0]["name"] == "Ольга")
    assert stored(own)["seats"][0][0]["name"] == "Ольга"


def test_a_link_can_open_the_form_that_changes_the_name(sqlite_server):
    device = Device(sqlite_server, sqlite_server.guest())
    assert re.findall(r'<details id="(\w+)" open', device.get("/account?open=rename").text) == ["rename"]


def test_a_refused_name_stays_in_its_field(server):
    answer = Device(server, server.guest()).send("rename", name="я" * 41)
    assert alert(answer) == "A name holds 1 to 40 characters."
    assert f'value="{"я" * 41}"' in answer.text


def test_changing_the_password_needs_the_old_one_and_signs_out_the_other_devices(server):
    phone = Device(server).register()
    laptop = Device(server).sign_in(phone.login)
    [socket] = seat(server, [laptop.guest])
    assert (
        alert(phone.send("change", old="not the one", password="new secret")) == "That is not your password."
    )
    phone.do("change", old=PASSWORD, password="new secret")
    assert (close_code(socket), laptop.id) == (4401, None)
    assert laptop.send("sign-in", login=phone.login, password=PASSWORD).status_code == 422
    assert laptop.sign_in(phone.login, "new secret").id == phone.id == socket.guest.id


def test_signing_out_ends_this_devices_token_and_no_other(server):
    phone = Device(server).register()
    laptop, copied = Device(server).sign_in(phone.login), Device(server, phone.guest)
    phone.do("sign-out")
    assert (phone.token, copied.id, bool(laptop.id)) == ("", None, True)


def test_signing_out_everywhere_closes_sockets_but_not_one_opened_after_signing_in_again(server):
    phone = Device(server).register()
    laptop = Device(server).sign_in(phone.login)
    [socket] = seat(server, [laptop.guest])
    phone.do("sign-out-everywhere")
    assert (close_code(socket), phone.id, laptop.id) == (4401, None, None)
    again = server.connect(socket.code, phone.sign_in(phone.login).guest)
    play_on([again])
    assert again.view["status"] == "over"


def test_a_guest_who_signs_out_everywhere_keeps_this_device(server):
    guest = server.guest()
    device = Device(server, guest)
    device.do("sign-out-everywhere")
    assert (device.id, Device(server, guest).id) == (guest.id, None)


@pytest.mark.parametrize("form", ["rename", "change", "link", "sign-out-everywhere", "delete"])
def test_a_stranger_is_asked_to_sign_in(sqlite_server, form):
    answer = Device(sqlite_server).send(form, name="x", sure="on")
    assert (answer.status_code, alert(answer)) == (401, "You are not signed in on this device.")


def test_the_download_has_all_that_is_theirs_and_no_secret(server):
    device = Device(server).register()
    ended = play(server, [device.guest, *(server.guest() for _ in range(3))], public=True)
    sheet = stored(ended[1])["sheet"]
    going, host = seat(server, [device.guest, server.guest()])
    going.send("chat", text="mine")
    host.send("chat", text="somebody else's")
    going.expect("chat"), going.expect("chat")
    ended[0].do("host", user=ended[1].guest.id)
    ended[1].do("remove", user=device.id)
    ended[1].do("relink")

    answer = device.get("/account/data")
    data = answer.json()
    assert "attachment" in answer.headers["content-disposition"]
    assert (data["person"]["id"], data["person"]["user_name"]) == (device.id, device.login)
    assert {room["code"] for room in data["rooms"]} == {None, going.code}
    assert [line["text"] for line in data["chat"]] == ["mine"]
    first, second = data["matches"]
    record = ended[1].guest.get(f"/api/matches/{first['id']}/record").json()
    assert (first["record"]["decks"], first["record"]["moves"]) == (record["decks"], record["moves"])
    assert [row["scores"] for row in first["sheet"]] == sheet
    assert (second["id"], second["record"]) == (going.view["match"], None)
    assert "argon2" not in answer.text
    assert Device(server).get("/account/data").status_code == 401


def test_a_long_chat_is_downloaded_whole_and_in_order(server):
    guest = server.guest()
    said = [f"{number} {'я' * 100}" for number in range(2 * user_data.CHAT_BATCH + 1)]
    [(room,)] = server.sql("SELECT id FROM rooms WHERE code = :code", code=guest.open_room())
    line = {"room_id": room, "user_id": guest.id, "said_at": now()}
    with connection_to(server.database) as connection:
        connection.execute(chat.insert(), [line | {"text": text} for text in said])
    assert [line["text"] for line in guest.get("/account/data").json()["chat"]] == said


def test_deleting_needs_the_tick_and_the_password(server):
    device = Device(server).register()
    assert "Tick" in alert(device.send("delete", password=PASSWORD))
    assert "not your password" in alert(device.send("delete", password="not the one", sure="on"))
    assert device.id


def test_a_deleted_account_leaves_whole_sheets_and_no_trace_of_its_names(server):
    names = unused_login(), unused_login()
    account, guest = Device(server).register(names[0]), server.guest(names[1])
    own, other, *_ = play(server, [guest, *(server.guest() for _ in range(3))], public=True)
    own.send("chat", text=f"I am {names[1]}")
    other.expect("chat")
    id, before = account.id, stored(other)
    Device(server, guest).sign_in(account.login)
    [socket] = seat(server, [account.guest])
    account.do("delete", password=PASSWORD, sure="on")

    assert (close_code(socket), account.id) == (4401, None)
    other.until(lambda view: view["room"]["seats"][0]["name"] == "")
    after = stored(other)
    assert (after["sheet"], after["totals"], after["seats"][1:]) == (
        before["sheet"],
        before["totals"],
        before["seats"][1:],
    )
    reader = Device(server, other.guest)
    assert (
        sum("Former player" in row for row in rows(reader.get(f"/r/{other.code}/standings"), "people")) == 1
    )
    assert reader.get(f"/people/{id}").status_code == 404
    assert server.sql("SELECT * FROM ratings WHERE user_id IN (:id, :guest)", id=id, guest=guest.id) == []
    everything = str([server.sql(f"SELECT * FROM {table}") for table in metadata.tables])
    assert not any(name in everything or name.lower() in everything for name in names)
    assert Device(server).register(names[0]).id != id


def test_only_old_guests_who_never_did_anything_expire(server):
    idle, young, seated, merged, heir = (server.guest() for _ in range(5))
    account = Device(server).register()
    seated.open_room()
    Device(server, merged).request("POST", Device(server, heir).link())
    everyone = {idle.id, young.id, seated.id, merged.id, heir.id, account.id}
    for id in everyone - {young.id}:
        server.sql("UPDATE users SET created_at = '2020-01-01 00:00:00' WHERE id = :id", id=id)

    async def expire():
        database = Database(server.database)
        async with database.write() as connection:
            await users.expire_guests(connection, now() - timedelta(days=30))
            left = await users.names(connection, everyone)
        await database.close()
        return set(left)

    assert asyncio.run(expire()) == everyone - {idle.id}
