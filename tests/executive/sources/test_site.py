"""A live site's faults, from a scripted server on loopback."""

import email.utils
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from nelsp.errors import NelspError
from nelsp.executive.sources import Article, api

SITE = {"query": {"general": {"sitename": "Testpedia"}}}


def found(*titles, **more):
    return {"query": {"search": [{"title": title} for title in titles]}, **more}


class Handler(BaseHTTPRequestHandler):
    """Gives the next reply: a body, (status, headers, body), or a function of the handler."""

    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append(query | {"agent": self.headers["User-Agent"]})
        reply = self.server.replies.pop(0)
        with suppress(ConnectionError):
            if callable(reply):
                reply(self)
            else:
                self.reply(*(reply if isinstance(reply, tuple) else (200, {}, reply)))

    def reply(self, status, headers, body):
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests = [SITE], []
        server.address = f"http://127.0.0.1:{server.server_port}/w/api.php"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


def test_requests_are_polite(server, opened, monkeypatch):
    monkeypatch.setenv("NELSP_CONTACT", "me@example.org")
    opened(server.address)
    [request] = server.requests
    assert request["maxlag"] == "5"
    assert request["agent"].startswith("nelsp/")
    assert "me@example.org" in request["agent"]


def test_a_contact_is_asked_for_before_the_first_request(server, opened, monkeypatch):
    assert all(map(api.wants_contact, ["simple.wikipedia.org", "en.wiktionary.org"]))
    assert not any(map(api.wants_contact, ["127.0.0.1", "mywikipedia.org"]))
    monkeypatch.setattr(api, "wants_contact", lambda host: True)
    for contact in ("", "me"):
        monkeypatch.setenv("NELSP_CONTACT", contact)
        with pytest.raises(NelspError, match="set NELSP_CONTACT"):
            opened(server.address)
    assert server.requests == []
    monkeypatch.setenv("NELSP_CONTACT", "me@example.org")
    opened(server.address)
    assert len(server.requests) == 1


def small_wiki(pages, redirects):
    """Answers as MediaWiki does, where titles sort with "_" for a space."""

    def key(title):
        return title.replace(" ", "_")

    def answer(handler):
        asked, titles = handler.server.requests[-1], sorted([*pages, *redirects], key=key)
        handler.server.replies.append(answer)
        if asked["action"] == "parse":
            return handler.reply(200, {}, {"parse": {"text": f"<p>{pages[asked['page']]}</p>"}})
        names = (title[0].upper() + title[1:] for title in asked.get("titles", "x").split("|"))
        targets = dict.fromkeys(redirects.get(name, name) for name in names)
        query = {
            "pages": [
                {"ns": 0, "title": t} | ({"pageid": 1} if t in pages else {}) for t in targets
            ]
        }
        if "apprefix" in asked:
            titles = [t for t in titles if t.startswith(asked["apprefix"])]
        elif "apfrom" in asked:
            titles = [t for t in titles if key(asked["apfrom"]) <= key(t) <= key(asked["apto"])]
        else:
            titles = [t for t in titles if t.lower().startswith(asked.get("pssearch", "").lower())]
        for name in asked.get("list", "").split("|"):
            query[name] = [{"title": title} for title in titles[:500]]
        more = (
            {"continue": {"apcontinue": titles[500]}} if "apfrom" in asked and titles[500:] else {}
        )
        return handler.reply(200, {}, {"query": query, **more})

    return answer


def test_look_ups_are_batched(server, opened):
    meanings = ["Vell", "Vell (river)", *(f"Vell, County {n:02}" for n in range(9))]
    others = ["Vellum", "Vell-Oss", "Vell Bay", "New Tarn", "New Tarn (film)", "A (letter)"]
    others += (f"AB{n}" for n in range(600))
    pages = {title: f"{title} is a place." for title in meanings + others}
    server.replies.append(small_wiki(pages, {"Vel": "Vell", "Vell (stream)": "Vell (river)"}))
    source = opened(server.address)
    assert source.titles("vell") == meanings and len(server.requests) == 1 + 2
    assert [source.article(title).text for title in meanings] == [pages[t] for t in meanings]
    assert len(server.requests) == 1 + 2 + len(meanings)
    assert source.titles("Absent") == [] and len(server.requests) == 1 + 2 + len(meanings) + 2
    assert source.titles("Vel") == ["Vell"]
    assert source.titles("new tarn") == ["New Tarn", "New Tarn (film)"]
    assert source.titles("A") == ["A (letter)"]


def test_article_follows_the_sites_redirect(server, opened):
    server.replies += [
        {"query": {"pages": [{"pageid": 1, "ns": 0, "title": "Vell"}]}},
        {"parse": {"text": "<p>Vell is a state.</p>"}},
    ]
    assert opened(server.address).article("Vel") == Article("Vell", "Vell is a state.")


def test_search_continues_and_sends_only_words(server, opened):
    server.replies += [found("A", **{"continue": {"sroffset": 1}}), found("B", "C")]
    assert opened(server.address).search(['a" OR insource:/b/', "c*"], limit=2) == ["A", "B"]
    assert server.requests[2]["srsearch"] == '"a OR insource b" "c"'
    assert server.requests[2]["sroffset"] == "1"


def test_answers_are_cached_until_they_expire(server, opened, monkeypatch):
    server.replies += [found("Old"), SITE, found("New")]
    assert opened(server.address).search(["a"]) == opened(server.address).search(["a"]) == ["Old"]
    later = time.time() + api.CACHE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert opened(server.address).search(["a"]) == ["New"]


def moved(handler):
    handler.reply(301, {"Location": handler.path.replace("/w/", "/x/")}, b"")


def hang_up(handler):
    handler.connection.close()


def stall(handler):
    threading.Event().wait(1)


def trickle(handler):
    handler.reply(200, {}, b" ")
    while not threading.Event().wait(0.02):
        handler.wfile.write(b" ")


@pytest.mark.parametrize(
    ("faults", "expected_waits"),
    [
        ([(429, {"Retry-After": "7"}, b"")], [7]),
        ([(200, {"Retry-After": "5"}, {"error": {"code": "maxlag"}})], [5]),
        ([(503, {"Retry-After": "soon"}, b""), hang_up, (502, {}, b"")], [1, 2, 4]),
        ([(200, {"Content-Length": "99"}, b"{")], [1]),
        ([{"error": {"code": "cirrussearch-too-busy-error"}}], [1]),
        ([{"error": {"code": "internal_api_error_DBQueryError"}}], [1]),
        ([stall], [1]),
        ([trickle], [1]),
        ([moved], []),
    ],
)
def test_passing_faults_are_waited_out(server, opened, waits, monkeypatch, faults, expected_waits):
    monkeypatch.setattr(api, "TIMEOUT_SECONDS", 0.5)
    server.replies += [*faults, found("A")]
    assert opened(server.address).search(["a"]) == ["A"]
    assert waits == expected_waits


def test_retry_after_may_be_a_date(server, opened, waits):
    date = email.utils.formatdate(time.time() + 40, usegmt=True)
    server.replies += [(503, {"Retry-After": date}, b""), found("A")]
    assert opened(server.address).search(["a"]) == ["A"]
    assert 20 < waits[0] <= 40


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        (4 * [(503, {}, b"")], "status 503, 4 times in a row"),
        ([(429, {"Retry-After": "3600"}, b"")], "wait 3600 s"),
        ([(404, {}, b"")], "status 404"),
        ([(403, {}, b"")], "status 403; .* set NELSP_CONTACT"),
        ([b"<html>"], "not a MediaWiki API"),
        ([[]], "not a MediaWiki API"),
        ([{"status": "fine"}], "not a MediaWiki API"),
        ([{"error": {"code": "readapidenied", "info": "Log in\x1b"}}], r"refuses: 'Log in\\x1b'"),
        ([b" " * 2000], "larger than"),
        (21 * [moved], "redirects"),
    ],
)
def test_lasting_fault_raises_and_is_not_cached(
    server, opened, waits, monkeypatch, faults, message
):
    monkeypatch.setattr(api, "MAX_RESPONSE_BYTES", 1000)
    server.replies += [*faults, found("A")]
    source = opened(server.address)
    with pytest.raises(NelspError, match=message):
        source.search(["a"])
    assert source.search(["a"]) == ["A"]


def test_endless_continuation(server, opened):
    server.replies += 2 * [found(**{"continue": {"sroffset": 1}})]
    with pytest.raises(NelspError, match="circle"):
        opened(server.address).search(["a"])
