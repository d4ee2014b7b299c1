"""Playing over days, notifications and the service worker, in Chromium.

A browser's own subscribing would reach its maker's push service, so pages are given the stand-in's instead.
"""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, open_page
from tests.browser.players import Player
from tests.support.clubs import ONE_DEAL
from tests.support.push import all_sent
from tests.support.server import Server

pytestmark = pytest.mark.browser

DAY = 86_400
SUBSCRIBE_AT_STAND_IN = """
const made = %s;
const unsubscribe = async () => localStorage.clear();
const subscription = {endpoint: made.endpoint, toJSON: () => made, unsubscribe};
PushManager.prototype.getSubscription = async () => localStorage.key_given ? subscription : null;
PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.key_given = applicationServerKey;
    return subscription;
};
window.asked = 0;
Notification.requestPermission = async () => (window.asked += 1, "granted");
Object.defineProperty(Notification, "permission", {get: () => "default"});
"""
COUNT_BADGE = "navigator.setAppBadge = async count => { window.badge = count };"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({title, body, tag}) => [title, body, tag])"""


def duel(server, **rules):
    sockets = server.table("deberts", 2, players=2, **{"slow": True} | rules)
    return sorted(sockets, key=lambda socket: not socket.legal)


def switch_on(player, server, service):
    browser, page = service.browser(), player.page
    page.context.add_init_script(SUBSCRIBE_AT_STAND_IN % json.dumps(browser.subscription))
    page.goto(f"{server.url}/notifications")
    expect(page.locator("#switch-on")).to_be_visible()
    assert page.evaluate("asked") == 0
    player.press(page.locator("#switch-on"))
    player.sees("On for this device")
    return browser


@pytest.mark.sweep
def test_two_browsers_that_are_never_open_together_finish_a_match(tmp_path, push_service, new_player):
    with Server(f"sqlite:///{tmp_path}/k.db", push_hosts=push_service.origin) as server:
        guests = [server.guest("Оля"), server.guest("Іван")]
        players = [new_player(guest) for guest in guests]
        browsers = [switch_on(player, server, push_service) for player in players]
        url = f"{server.url}/r/{guests[0].open_room(**ONE_DEAL, slow=True, clock=DAY)}"
        player = players[1].open(url).tap("take-seat", "start").is_at("table")
        turns = [0, 0]
        while True:
            while player.view["legal"]:
                seq = player.view["seq"]
                player.move()
                player.reach(seq + 1)
            if player.view["status"] == "over":
                break
            [seat] = player.view["waiting"]
            player.page.goto("about:blank")
            turns[seat] += 1
            if sum(turns) == 4:
                server.stop()
                server.start()
            all_sent(server, *guests)
            assert browsers[seat].titles.count("Your turn") == turns[seat]
            player = players[seat].open(server.url + browsers[seat].messages[-1]["url"])
        player.is_at("result").page.goto("about:blank")
        other = 1 - player.view["seat"]
        all_sent(server, *guests)
        assert browsers[other].titles[-1] == "The match is over"
        players[other].open(url).is_at("result")
        assert [browser.titles.count("Your turn") for browser in browsers] == turns and sum(turns) > 6


@pytest.mark.sweep
def test_coming_back_plays_out_what_was_missed_and_leads_on_to_the_next_table(sqlite_server, new_player):
    first, second = duel(sqlite_server, clock=3 * DAY, pace="normal", name="Family")
    later = second.guest.open_room(slow=True, bots="easy", pace="instant")
    first.move("pass")
    player = new_player(second.guest)
    page = player.page
    page.add_init_script(COUNT_BADGE)
    acknowledged = []

    def hear(text):
        if json.loads(text)["type"] == "done":
            acknowledged.append(player.view["seq"])

    page.on("websocket", lambda socket: socket.on("framereceived", hear))
    second.close()
    while len(second.guest.get("/api/turns").json()) < 2:
        page.wait_for_timeout(50)
    page.goto(sqlite_server.url)
    expect(page.locator("#turns a")).to_contain_text(["Family", "Black Donka"])
    assert page.evaluate("badge") == 2
    player.sees("days left", "#turns").press(page.locator("#turns a").first)
    player.sees("Since your last move", ".slow-strip").sees("Your turn", ".slow-strip").reach(0)
    player.move("pass")
    player.sees(f"Waiting for {first.guest.name}", ".slow-strip")
    page.wait_for_function("() => badge === 1")
    page.evaluate(HIDE, True)
    while player.view["seq"] not in acknowledged:
        page.wait_for_timeout(50)
    first.reach(player.view["seq"]).move("pass")
    player.reach(first.seq).page.evaluate(HIDE, False)
    player.tap("skip-missed").reach(0)
    sqlite_server.connect(second.code, second.guest).do("resign")
    player.tap("next-table")
    expect(page).to_have_url(f"{sqlite_server.url}/r/{later}")


@pytest.mark.sweep
@pytest.mark.soak
def test_a_friend_who_has_run_out_can_be_waited_for_or_claimed_against(sqlite_server, new_player):
    late, other = duel(sqlite_server, clock=1)
    player = new_player().take_over(other).sees(f"{late.guest.name} ran out of time")
    player.tap("wait", "menu", "automatic").page.get_by_label("Move for me when").check()
    player.close_dialog()
    player.tap("menu", "claim").confirm()
    player.is_at("result").sees("You win")
    assert player.view["automatic"] == "forced"


def test_choices_are_saved_as_they_are_made(push_server, push_service, new_player):
    guest = push_server.guest()
    player = new_player(guest, timezone_id="America/Toronto")
    browser, page = switch_on(player, push_server, push_service), player.page
    page.get_by_label("Somebody nudges me").uncheck()
    page.get_by_label("Quiet hours").last.check()
    with page.expect_response(lambda response: "450" in (response.request.post_data or "")):
        page.get_by_label("Until").fill("07:30")
    assert guest.get("/api/notifications").json() == {
        "key": page.evaluate("localStorage.key_given"),
        "subscription": {
            "endpoint": browser.endpoint,
            "muted": ["nudge"],
            "quiet": [1320, 450],
            "zone": "America/Toronto",
        },
    }
    page.reload()
    expect(page.get_by_label("Until")).to_have_value("07:30")
    player.press(page.locator("#switch-off"))
    expect(page.locator("#switch-on")).to_be_visible()
    assert guest.get("/api/notifications").json()["subscription"] is None


@pytest.mark.parametrize(
    ("script", "options", "advice"),
    [
        ("delete window.PushManager", {"user_agent": "Mozilla/5.0 (iPhone) Safari"}, "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", {}, "plain http://"),
    ],
)
def test_a_browser_that_cannot_be_notified_is_told_why(sqlite_server, new_player, script, options, advice):
    player = new_player(sqlite_server.guest(), **options)
    player.page.add_init_script(script)
    player.page.goto(f"{sqlite_server.url}/notifications")
    expect(player.sees(advice).page.locator("#switch-on")).to_be_hidden()


@pytest.mark.sweep
def test_the_worker_shows_replaces_and_opens_notifications(whole_browser, sqlite_server):
    errors, origin = [], sqlite_server.url
    page = open_page(whole_browser, errors, PHONE, {"permissions": ["notifications"]})
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    page.goto(origin)
    page.evaluate("async () => void await navigator.serviceWorker.ready")
    [worker] = page.context.service_workers
    worker.evaluate("""() => {
        navigator.setAppBadge = async count => { self.badge = count };
        const show = registration.showNotification.bind(registration);
        registration.showNotification = (...what) => show(...what).then(() => self.onShown());
    }""")
    socket = duel(sqlite_server)[0]
    table = f"/r/{socket.code}"

    def push(data, expected):
        target = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
        worker.evaluate("() => { self.shown = new Promise(resolve => { self.onShown = resolve }) }")
        devtools.send("ServiceWorker.deliverPushMessage", target | {"data": data})
        # Asked for its notifications, Chromium may drop one that it has stored and is about to display.
        worker.evaluate("() => Promise.race([shown, new Promise((_, fail) => setTimeout(fail, 30_000))])")
        until_shown(expected)

    def until_shown(expected):
        for _ in range(300):
            if sorted(page.evaluate(SHOWN)) == sorted(expected):
                return
            page.wait_for_timeout(100)
        assert page.evaluate(SHOWN) == expected

    def message(title):
        return json.dumps({"title": title, "body": "Deberts", "url": table, "lang": "en", "count": 3})

    push(message("Your turn"), [["Your turn", "Deberts", table]])
    push(message("Time is running out"), [["Time is running out", "Deberts", table]])
    assert worker.evaluate("badge") == 3
    # Only a real tap may open a window, so the handler's request for one is caught.
    opened = worker.evaluate("""async () => {
        const [notification] = await registration.getNotifications();
        const event = new NotificationEvent("notificationclick", {notification});
        event.waitUntil = () => {};
        return new Promise(resolve => { clients.openWindow = resolve; dispatchEvent(event) });
    }""")
    assert opened == table
    push("not json", [["Kozyr", "", "/"]])
    push(message("Your turn"), [["Kozyr", "", "/"], ["Your turn", "Deberts", table]])
    Player(page).take_over(socket)
    until_shown([["Kozyr", "", "/"]])
    assert not errors


@pytest.mark.sweep
def test_the_worker_has_an_offline_page_and_keeps_no_script(tmp_path, new_page):
    page = new_page(locale="uk")
    with Server(f"sqlite:///{tmp_path}/k.db") as server:
        page.goto(f"{server.url}/robots.txt")
        page.evaluate(
            "async () => (await caches.open('kozyr /static/old en')).put('/', new Response('stale'))"
        )
        page.goto(server.url)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        kept = page.evaluate("""async () => (await Promise.all((await caches.keys()).map(
            async name => (await caches.open(name)).keys()))).flat().map(request => request.url)""")
        assert {urlsplit(url).path.rpartition("/")[2] for url in kept} == {
            "offline",
            "base.css",
            "site.css",
            "icon.svg",
        }
        version = page.locator("script[src]").first.get_attribute("src").split("/js/")[0]
        worker = server.http.get("/sw.js")
        assert f'"{version}"' in worker.text and worker.headers["Cache-Control"] == "no-store"
        server.stop()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(f"{server.url}/history")
        expect(page.get_by_role("heading")).to_have_text("Немає зв’язку")
        expect(page.locator(".mishap")).to_have_css("text-align", "center")
        server.start()
        page.get_by_role("link").click()
        expect(page.locator(".masthead")).to_be_visible()
        assert page.url == f"{server.url}/history"
