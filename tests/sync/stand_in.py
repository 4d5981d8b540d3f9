"""Enable Banking as its published description has it, and the ways in which banks depart from it."""

import datetime as dt
import time
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.errors import JoseError

from tests.support.loopback import Reply

APP_ID = "0b8f2c1e-application"
REDIRECT = "https://pecule.example/retour"
CONSENT_SECONDS = 180 * 24 * 3600
BANKS = ("Banque Alpha", "Crédit Bêta Nord", "Crédit Bêta Sud")


def row(day, amount, label, reference=None, **fields):
    return {
        "entry_reference": reference,
        "transaction_id": None,
        "transaction_amount": {"currency": "EUR", "amount": f"{abs(amount):.2f}"},
        "credit_debit_indicator": "DBIT" if amount < 0 else "CRDT",
        "status": "BOOK",
        "booking_date": str(day),
        "value_date": None,
        "transaction_date": None,
        "creditor": None,
        "remittance_information": label.split(" ", 1),
        **fields,
    }


def refusal(status, code, detail=None):
    return Reply({"code": status, "error": code, "message": "Refused", "detail": detail}, status)


def day_of(given):
    return given["booking_date"] or given["value_date"] or given["transaction_date"] or "9999"


@dataclass
class BankAccount:
    iban: str
    rows: list = field(default_factory=list)
    balance: Decimal = Decimal(1000)
    currency: str = "EUR"
    kind: str = "CACC"
    balance_types: tuple = ("ITAV", "CLBD")
    # What it answers instead of rows, from that page on.
    failure: Reply | None = None
    fails_from_page: int = 0
    reads: int = 0


@dataclass
class StandIn:
    public_key: object
    today: dt.date
    accounts: list = field(default_factory=list)
    page_size: int = 5
    oldest_first: bool = False
    empty_first_page: bool = False
    ignores_date_from: bool = False
    refuses_its_key: bool = False
    max_days: int | None = None
    period_refusal: Reply = field(default_factory=lambda: refusal(422, "WRONG_TRANSACTIONS_PERIOD"))
    is_down: bool = False
    # By id: their accounts by uid.
    sessions: dict = field(default_factory=dict)
    closed: set = field(default_factory=set)
    expired: set = field(default_factory=set)
    _asked: dict = field(default_factory=dict)
    _serial: count = field(default_factory=count)

    @property
    def open_sessions(self):
        return self.sessions.keys() - self.closed

    def agree(self, url):
        """What the holder does at the bank. Gives the address that they come back to."""
        code = url.rpartition("/")[2]
        asked = self._asked[code]
        return f"{asked['redirect_url']}?{urlencode({'state': asked['state'], 'code': code})}"

    def __call__(self, request):
        if self.is_down:
            return Reply("<h1>Bad gateway</h1>", 502)
        if not self._is_signed(request):
            return refusal(401, "UNAUTHORIZED_ACCESS")
        address = urlsplit(request.path)
        query = dict(parse_qsl(address.query))
        match [request.method, *address.path.split("/")[1:]]:
            case ["GET", "application"]:
                return Reply({"kid": APP_ID, "active": True, "redirect_urls": [REDIRECT]})
            case ["GET", "aspsps"]:
                bank = {"country": query["country"], "maximum_consent_validity": CONSENT_SECONDS}
                return Reply({"aspsps": [{"name": name, **bank} for name in BANKS]})
            case ["POST", "auth"]:
                return self._authorise(request.json)
            case ["POST", "sessions"]:
                return self._open(request.json["code"])
            case ["DELETE", "sessions", session]:
                self.closed.add(session)
                return refusal(401, "EXPIRED_SESSION") if session in self.expired else Reply({"message": "OK"})
            case ["GET", "accounts", uid, what]:
                return self._read(uid, what, query)
        return refusal(404, "NOT_FOUND")

    def _is_signed(self, request):
        try:
            token = jwt.decode(request.api_key, self.public_key, ["RS256"])
        except JoseError:
            return False
        claims = token.claims
        return (
            token.header == {"typ": "JWT", "alg": "RS256", "kid": APP_ID}
            and (claims["iss"], claims["aud"]) == ("enablebanking.com", "api.enablebanking.com")
            and claims["iat"] <= time.time() < claims["exp"] <= claims["iat"] + 86400
        )

    def _authorise(self, asked):
        access = asked["access"]
        days = (dt.datetime.fromisoformat(access["valid_until"]).date() - self.today).days
        if asked["redirect_url"] != REDIRECT:
            return refusal(400, "REDIRECT_URI_NOT_ALLOWED")
        if not (access["balances"] and access["transactions"] and asked["aspsp"]["name"] in BANKS and days <= 180):
            return refusal(422, "WRONG_REQUEST_PARAMETERS")
        code = f"code-{next(self._serial)}"
        self._asked[code] = asked
        return Reply({"url": f"https://bank.example/consent/{code}", "authorization_id": code})

    def _open(self, code):
        if code not in self._asked:
            return refusal(422, "WRONG_AUTHORIZATION_CODE")
        session = f"secret-session-{next(self._serial)}"
        self.sessions[session] = {f"secret-uid-{next(self._serial)}": account for account in self.accounts}
        accounts = [
            {
                "uid": uid,
                "identification_hash": f"{account.iban}/{account.kind}/{account.currency}",
                "account_id": {"iban": account.iban, "other": None},
                "cash_account_type": account.kind,
                "currency": account.currency,
                "name": None,
            }
            for uid, account in self.sessions[session].items()
        ]
        return Reply({"session_id": session, "accounts": accounts, "access": self._asked.pop(code)["access"]})

    def _read(self, uid, what, query):
        [session] = [session for session, accounts in self.sessions.items() if uid in accounts]
        if session in self.closed | self.expired:
            return refusal(401, "CLOSED_SESSION" if session in self.closed else "EXPIRED_SESSION")
        account = self.sessions[session][uid]
        if what == "transactions":
            return self._rows(account, query)
        amounts = {"ITAV": account.balance + 500}
        balances = [
            {"balance_type": kind, "balance_amount": {"amount": str(amounts.get(kind, account.balance))}}
            for kind in account.balance_types
        ]
        return Reply({"balances": balances})

    def _rows(self, account, query):
        page = int(query.get("continuation_key", 0))
        account.reads += page == 0
        if account.failure and page >= account.fails_from_page:
            return account.failure
        if page and self.refuses_its_key:
            return refusal(422, "WRONG_CONTINUATION_KEY")
        first = query.get("date_from", "" if query.get("strategy") == "longest" else str(self.today))
        if self.max_days and first < str(self.today - dt.timedelta(self.max_days)):
            return self.period_refusal
        if self.ignores_date_from:
            first = str(self.today - dt.timedelta(89))
        rows = [given for given in account.rows if first <= day_of(given) <= query.get("date_to", "9999")]
        rows.sort(key=day_of, reverse=not self.oldest_first)
        pages = [rows[start : start + self.page_size] for start in range(0, len(rows), self.page_size)] or [[]]
        if self.empty_first_page:
            pages.insert(0, [])
        return Reply({"transactions": pages[page], "continuation_key": str(page + 1) if pages[page + 1 :] else None})
