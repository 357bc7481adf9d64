"""The address guard. Names come from a fake resolver, and only the test's own receiver is ever called."""

import socket

import pytest
from aiohttp import web

from support.receiver import Browser, Receiver
from turnwright.domain.base.phrase import Refusal
from turnwright.server.notices import guard as guarding
from turnwright.server.notices.guard import Guard
from turnwright.server.notices.sender import Outgoing, Sender

PUBLIC, PUBLIC_6 = "93.184.216.34", "2606:2800:220:1::1"
NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.9", "169.254.7.7", "100.64.0.9"),
    *("192.0.0.99", "198.18.0.1", "203.0.113.9", "224.0.0.9", "240.0.0.9", "255.255.255.255"),
    *("::", "::1", "fe80::9", "fc00::9", "fec0::9", "ff0e::9", "2001:db8::9"),
    *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::", "2001::80ff:fffe"),
    "2606:2800::5efe:a01:203",
]


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Each name's answers in turn; the last is repeated."""
    names = {}

    def look_up(host):
        if host not in names:
            raise socket.gaierror
        return names[host].pop(0) if len(names[host]) > 1 else names[host][0]

    monkeypatch.setattr(guarding, "look_up", look_up)
    return names


@pytest.fixture
async def guard():
    guard = Guard(allow_private=False)
    yield guard
    await guard.close()


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver


@pytest.fixture
def send(guard, monkeypatch):
    """Here the receiver's address passes for a public one."""
    monkeypatch.setattr(guarding, "is_public", lambda address: str(address) == "127.0.0.1")
    return lambda url: Sender(guard).send(Outgoing(url, {"Authorization": "vapid"}, b"{}"))


def redirect(url):
    return web.Response(status=307, headers={"Location": url})


@pytest.mark.parametrize("address", NOT_PUBLIC)
async def test_an_address_that_is_not_public_is_refused_bare_or_behind_a_name(guard, names, address):
    names["hook.test"] = [[PUBLIC, address]]
    for host in (f"[{address}]" if ":" in address else address, "hook.test"):
        with pytest.raises(Refusal, match="private or local"):
            await guard.admit(f"https://{host}/")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        *((f"http://{host}/", "usual way") for host in ("2130706433", "0x7f.1", "0177.0.0.1", "127.1", "0")),
        *((f"http://{host}/", "private") for host in ("LocalHost.", "a.localhost", "１２７.０.０.１")),
        *((url, "not a web") for url in ("ftp://a.test", "http://", "http://[::1", "http://a.test:99999")),
        *((url, "not a web") for url in ("http://a b/", "http://a..test", "http://a.test/\r\nX: 1")),
        *((url, "not a web") for url in ("http://xn--/", "http://%31.test/", "http://a.test:0/")),
        ("http://127.0.0.1./", "usual way"),
        ("http://hook.test@127.0.0.1/", "user name"),
        ("https://missing.test/", "cannot find the host “missing.test”"),
    ],
)
async def test_an_odd_address_is_refused_with_its_cause(guard, url, cause):
    with pytest.raises(Refusal, match=cause):
        await guard.admit(url)


async def test_a_public_name_is_admitted_until_it_turns_private(guard, names):
    names["hook.test"] = [[PUBLIC], [PUBLIC, PUBLIC_6], ["10.1.2.3"]]
    await guard.admit("https://hook.test/")
    assert [found["host"] for found in await guard.resolve("hook.test", 443)] == [PUBLIC, PUBLIC_6]
    with pytest.raises(Refusal):
        await guard.resolve("hook.test", 443)


async def test_a_server_refuses_loopback_and_plain_push_by_default(node, receiver):
    battle = await node.create()
    for path, body, cause in [
        ("webhook", {"url": receiver.url()}, "private or local"),
        ("push", {"subscription": Browser(receiver.url()).subscription}, "private or local"),
        ("push", {"subscription": Browser("http://push.test/").subscription}, "https://"),
    ]:
        status, problem = await battle.call("PUT", f"/notices/{path}", "gm", json=body)
        assert (status, cause in problem["message"]) == (400, True)


async def test_a_request_goes_to_the_address_that_was_checked(send, names, receiver, monkeypatch):
    names["hook.test"] = [["127.0.0.1"]]  # No other resolver knows this name.
    assert (await send(receiver.url(host="hook.test"))).verdict == "delivered"
    monkeypatch.setattr(guarding, "is_public", lambda _: False)
    assert ((await send(receiver.url(host="hook.test"))).verdict, receiver.unread()) == ("refused", 1)


@pytest.mark.parametrize("host", ["127.0.0.1", "inner.test", "2130706433"])
async def test_a_redirect_inwards_is_refused(guard, names, receiver, monkeypatch, host):
    names["outer.test"] = names["inner.test"] = [["127.0.0.1"]]
    verdicts = iter([True])  # Only the first hop passes for public.
    monkeypatch.setattr(guarding, "is_public", lambda _: next(verdicts, False))
    receiver.script["hook"] = [redirect(receiver.url("inner", host))]
    outcome = await Sender(guard).send(Outgoing(receiver.url(host="outer.test"), {}, b"{}"))
    assert (outcome.verdict, receiver.unread()) == ("refused", 1)
    assert outcome.cause == "unreachable"  # As for a name that does not exist.


async def test_a_redirect_to_another_site_is_followed_without_the_signature(send, names, receiver):
    names["other.test"] = [["127.0.0.1"]]
    receiver.script["hook"] = [redirect(receiver.url("moved", "other.test"))]
    assert (await send(receiver.url())).verdict == "delivered"
    moved = await receiver.call("moved")
    assert (moved.body, "Authorization" in moved.headers) == (b"{}", False)


async def test_a_loop_of_redirects_ends(send, receiver):
    receiver.script["hook"] = [redirect("/hook") for _ in range(9)]
    assert ((await send(receiver.url())).verdict, receiver.unread()) == ("refused", 4)


async def test_a_failure_is_retried_and_does_not_quote_the_address(send):
    outcome = await send("http://missing.test/secret")
    assert (outcome.verdict, outcome.why) == ("retry", "ClientConnectorDNSError")


@pytest.mark.parametrize(
    "wish", ["nan", "-5", "soon", "[1]", '{"retry_after": {}}', pytest.param("[" * 9000, id="deep")]
)
async def test_a_senseless_rate_limit_is_an_ordinary_failure(send, receiver, wish):
    receiver.script["hook"] = [web.Response(status=429, headers={"Retry-After": wish[:20]}, text=wish)]
    outcome = await send(receiver.url())
    assert (outcome.verdict, outcome.why, outcome.quiet) == ("retry", "HTTP 429", 0)
