"""The parts that need no server. Nothing is sent here."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from app.notifications.encryption import CURVE, BrowserKeys, from_text, to_text
from app.notifications.endpoints import allowed_origin
from app.notifications.quiet_hours import end_of_quiet
from app.notifications.web_push import seconds_in
from app.settings import Settings


def test_the_example_in_rfc_8291():
    browser = BrowserKeys(
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "BTBZMqHH6r4Tts7J_aSIgg",
    )
    key = ec.derive_private_key(
        int.from_bytes(from_text("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw")), CURVE
    )
    body = browser.encrypt_with(
        key, from_text("DGv6ra1nlYgDCS1FRnbzlw"), b"When I grow up, I want to be a watermelon"
    )
    assert to_text(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz"
        "AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert browser.encrypt(b"same")[:86] != browser.encrypt(b"same")[:86]


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://FCM.googleapis.com:443/x",
        "https://jmt17.google.com/fcm/send/x",
        "https://updates.push.services.mozilla.com/wpush/v2/x",
        "https://web.push.apple.com/x",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ],
)
def test_the_browsers_services_are_allowed(endpoint):
    assert allowed_origin(endpoint, ()).startswith("https://")


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com:99999/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://notfcm.googleapis.com/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://example.org\\@fcm.googleapis.com/x",
        "https://example.org#.fcm.googleapis.com/x",
        "https://example.org/.fcm.googleapis.com/x",
        "https://fcm.googleapis.com/x\r\nHost: example.org",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapiſ.com/x",
        "https://127.0.0.1/x",
        "https://localhost/x",
        "https://[::1]/x",
        "https://192.168.1.1/x",
        "http://127.0.0.1:9001/x",
        "",
    ],
)
def test_any_other_address_is_not(endpoint):
    assert allowed_origin(endpoint, ["http://127.0.0.1:9000"]) is None


def test_a_setting_extends_the_list():
    more = Settings(push_hosts="Push.Example.org, http://127.0.0.1:9000/").push_origins
    assert allowed_origin("https://push.example.org/x", more) and allowed_origin(
        "http://127.0.0.1:9000/x", more
    )
    assert not allowed_origin("http://push.example.org/x", more)
    with pytest.raises(ValueError, match="must look like"):
        Settings(push_hosts="example.org/push")


@pytest.mark.parametrize(
    ("now", "start", "end", "until"),
    [
        ("2031-01-10T19:59", 22, 8, None),
        ("2031-01-10T20:00", 22, 8, "2031-01-11T06:00"),
        ("2031-01-11T05:59", 22, 8, "2031-01-11T06:00"),
        ("2031-01-11T06:00", 22, 8, None),
        ("2031-01-11T11:30", 13, 15, "2031-01-11T13:00"),
        ("2031-01-11T11:30", 13, 13, None),
        ("2031-03-29T21:00", 22, 8, "2031-03-30T05:00"),  # the clocks go forward
        ("2031-10-26T01:10", 22, 3.5, "2031-10-26T01:30"),  # in the hour that they repeat
    ],
)
def test_quiet_hours_follow_the_devices_clock(now, start, end, until):
    found = end_of_quiet(datetime.fromisoformat(now + "Z"), "Europe/Helsinki", start * 60, int(end * 60))
    assert (found and found.astimezone(UTC)) == (until and datetime.fromisoformat(until + "Z"))


def test_retry_after_is_seconds_or_a_date():
    soon = format_datetime(datetime.now(UTC) + timedelta(minutes=5), usegmt=True)
    assert 290 < seconds_in(soon) <= 300
    assert [seconds_in(text) for text in ("120", "", "-1", "soon", "9" * 30)] == [120, 0, 0, 0, 86_400]
