"""Asks a MediaWiki site's API politely, and remembers its answers."""

import email.utils
import json
import os
import re
import time
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

import httpx

from nelsp.errors import NelspError
from nelsp.executive.sources.cache import cache_faults, cache_file, shared_connection
from nelsp.executive.sources.protocol import Progress

TIMEOUT_SECONDS = 20.0
MAX_WAIT_SECONDS = 60.0
FIRST_WAIT_SECONDS = 1.0
ATTEMPTS = 4
MAX_RESPONSE_BYTES = 32_000_000
CACHE_SECONDS = 7 * 24 * 3600
NOT_AN_API = "not a MediaWiki API; its address usually ends in /w/api.php"

_COMMON = {"format": "json", "formatversion": "2", "maxlag": "5"}
_BUSY_STATUSES = (429, 500, 502, 503, 504)
_BUSY_CODES = re.compile("maxlag|ratelimited|cirrussearch-too-busy-error|internal_api_error_.*")
_WIKIMEDIA = re.compile(
    r"(?:.+\.)?(?:wik(?:i(?:pedia|media|books|data|news|quote|source|versity|voyage)|tionary)"
    r"|mediawiki)\.org\.?"
)
_CONTACT = re.compile(r"\S@\S+\.\S|https?://\S|User:\S")
_GIVE_CONTACT = "set NELSP_CONTACT to your e-mail address or a web page, for the User-Agent"
# These errors are answers: the site has no such page.
_ABSENT_CODES = ("missingtitle", "invalidtitle", "pagecannotexist")

Json = dict[str, Any]


class _Busy(Exception):
    """A fault that may pass."""

    def __init__(self, reason: str, retry_after: str = "") -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class Api:
    def __init__(self, address: str, progress: Progress) -> None:
        try:
            self._url = httpx.URL(address).copy_with(query=None, fragment=None)
        except httpx.InvalidURL as error:
            raise NelspError(f"not the address of a site: {error}") from None
        self._progress = progress
        self._cache_path = cache_file(str(self._url), ".site")
        with cache_faults(self._cache_path):
            self._cache = shared_connection(self._cache_path.as_uri())
            self._cache.execute(
                "CREATE TABLE IF NOT EXISTS answers_v1"
                " (request TEXT PRIMARY KEY, expires REAL, body BLOB)"
            )
            self._cache.execute("DELETE FROM answers_v1 WHERE expires < ?", (time.time(),))
        contact = " ".join(os.environ.get("NELSP_CONTACT", "").split())
        self._has_contact = _CONTACT.search(contact) is not None
        about = "; ".join(filter(None, ["a bot that reads articles", contact]))
        agent = f"nelsp/{version('nelsp')} ({about}) httpx/{httpx.__version__}"
        self._client = httpx.Client(
            headers={"User-Agent": agent.encode("ascii", "replace").decode()},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=True,
        )

    def get(self, **parameters: str) -> Json:
        request = json.dumps(parameters, sort_keys=True)
        with cache_faults(self._cache_path):
            cached = self._cache.execute(
                "SELECT body FROM answers_v1 WHERE request = ? AND expires > ?",
                (request, time.time()),
            ).fetchall()
        if cached:
            return dict(json.loads(cached[0][0]))
        if wants_contact(self._url.host) and not self._has_contact:
            raise self.fault(f"Wikimedia asks who runs a bot; {_GIVE_CONTACT}")
        answer = self._ask_patiently(parameters)
        with cache_faults(self._cache_path):
            self._cache.execute(
                "REPLACE INTO answers_v1 VALUES (?, ?, ?)",
                (request, time.time() + CACHE_SECONDS, json.dumps(answer)),
            )
        return answer

    def titles(self, name: str, **parameters: str) -> Iterator[str]:
        """The titles in one of the API's lists, through all its continuations."""
        continuation: Json = {}
        seen = set()
        while str(continuation) not in seen:
            seen.add(str(continuation))
            answer = self.get(**{**parameters, **continuation}, action="query", list=name)
            if "error" not in answer:
                yield from (page["title"] for page in answer["query"][name])
            if "continue" not in answer:
                return
            continuation = answer["continue"]
        raise self.fault("its list goes round in a circle")

    def fault(self, reason: str) -> NelspError:
        return NelspError(f"{self._url.copy_with(userinfo=b'')}: {reason}")

    def close(self) -> None:
        self._client.close()
        self._cache.close()

    def _ask_patiently(self, parameters: Json) -> Json:
        attempt = 0
        while True:
            try:
                return self._ask(parameters)
            except _Busy as busy:
                wait = max(_seconds(busy.retry_after), FIRST_WAIT_SECONDS * 2**attempt)
                attempt += 1
                if wait > MAX_WAIT_SECONDS:
                    raise self.fault(f"{busy}, and asks us to wait {wait:.0f} s") from None
                if attempt == ATTEMPTS:
                    raise self.fault(f"{busy}, {ATTEMPTS} times in a row") from None
                self._progress(f"Waiting {wait:.0f} s: {busy}")
                time.sleep(wait)

    def _ask(self, parameters: Json) -> Json:
        try:
            with self._client.stream("GET", self._url, params=parameters | _COMMON) as response:
                retry_after = response.headers.get("Retry-After", "")
                status = f"the site answers with HTTP status {response.status_code}"
                if response.status_code in _BUSY_STATUSES:
                    raise _Busy(status, retry_after)
                if response.status_code == httpx.codes.FORBIDDEN:
                    cause = "it may bar this contact or network" if self._has_contact else None
                    cause = cause or f"it may bar bots that give no contact, so {_GIVE_CONTACT}"
                    raise self.fault(f"{status}; {cause}")
                if not response.is_success:
                    raise self.fault(f"{status}; is this the address of its api.php?")
                body = self._body(response)
        except httpx.TimeoutException:
            raise _Busy("the site does not answer in time") from None
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            raise _Busy(f"the connection fails ({error})") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.fault(str(error)) from None
        try:
            answer = json.loads(body)
            error_code = None if parameters["action"] in answer else answer["error"]["code"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise self.fault(NOT_AN_API) from None
        if _BUSY_CODES.fullmatch(str(error_code)):
            raise _Busy(f"the site is busy ({error_code})", retry_after)
        if error_code and error_code not in _ABSENT_CODES:
            raise self.fault(f"the site refuses: {answer['error'].get('info', error_code)!r}")
        return dict(answer)

    def _body(self, response: httpx.Response) -> bytearray:
        # httpx times each read alone, which a site that trickles bytes would never exceed.
        deadline = time.monotonic() + TIMEOUT_SECONDS
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_RESPONSE_BYTES:
                raise self.fault(f"an answer is larger than {MAX_RESPONSE_BYTES:,} bytes")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("")
        return body


def wants_contact(host: str) -> bool:
    """Wikimedia's policy demands one, and it limits clients without one far more tightly."""
    return _WIKIMEDIA.fullmatch(host) is not None


def _seconds(retry_after: str) -> float:
    """Retry-After holds seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    date = email.utils.parsedate_tz(retry_after)
    return email.utils.mktime_tz(date) - time.time() if date else 0.0
