import datetime as dt
import json
import os
import socket
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from pathlib import Path

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from pecule.delivery import smtp
from pecule.errors import InvalidInputError
from pecule.storage.reminders import ReminderLog
from tests.cash.sample import body, entry, invoice, on

INVOICES = [
    invoice("Ames Café", 700, -20, email="pay@ames.example"),
    invoice("Ames Café", 55, 9, email="pay@ames.example"),
    invoice("Birch", 300, -3, email="ap@birch.example"),
    invoice("Cole", 100, -60),
]


class Inbox(list):
    hangs_up = False

    async def handle_DATA(self, server, session, envelope):
        self.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        if self.hangs_up:
            server.transport.close()
        return "250 OK"


@pytest.fixture
def mail_server(monkeypatch):
    """Starts a real SMTP server on loopback, with a certificate that the command trusts."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path("ca.pem")

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"secret", handled=False)

    def start(tls="starttls"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        options = {"starttls": {"tls_context": context}, "implicit": {"ssl_context": context}, "none": {}}[tls]
        inbox = Inbox()
        controller = Controller(inbox, "127.0.0.1", port, authenticator=check, auth_require_tls=False, **options)
        controller.start()
        running.callback(controller.stop)
        if tls == "implicit":
            monkeypatch.setattr(smtp, "IMPLICIT_TLS_PORT", port)
        os.environ.update(EMAIL_HOST="127.0.0.1", EMAIL_PORT=str(port), EMAIL_USER="me", EMAIL_PASS="secret")
        os.environ.update(EMAIL_FROM="Zoë's Shop <me@shop.example>", SSL_CERT_FILE="ca.pem")
        return inbox

    with ExitStack() as running:
        yield start


@pytest.fixture
def remind(pecule):
    def run(*options, invoices=INVOICES):
        Path("books.json").write_text(json.dumps(body([], invoices)))
        return pecule("cash", "remind", "books.json", *options)

    return run


def test_previews_get_firmer_with_age_and_no_question_sends(remind, pecule, mail_server):
    inbox = mail_server()
    tones = {one["client"]: one["tone"] for one in json.loads(remind("--json").out)["reminders"]}
    assert tones == {"Birch": "friendly", "Ames Café": "firm", "Cole": "final"}
    assert "Nothing has been sent" in pecule("cash", "ask", "books.json", "send Birch a reminder now --send").out
    assert inbox == []


@pytest.mark.parametrize("tls", ["starttls", "implicit"])
def test_a_reminder_goes_once_to_its_own_client(remind, mail_server, tls):
    inbox = mail_server(tls)
    assert remind("--client", "ames", "--send").code == 0
    [(recipients, message)] = inbox
    assert (recipients, message["Subject"]) == (["pay@ames.example"], "Payment overdue: invoice AM-20, $700")
    assert all(part in message.get_content() for part in ("Dear Ames Café,", "20 days overdue", "Zoë's Shop"))
    assert not any(other in message.get_content() for other in ("Birch", "$55"))
    assert "already reminded" in remind("--client", "Ames Café", "--send").err
    assert remind("--client", "ames", "--send", "--again").code == 0
    assert len(inbox) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "--client"),
        (["--client", "Cole"], "add --to"),
        (["--client", "Brich"], "The books have Birch"),
        (["--client", "Cole", "--to", "ap@birch.example"], "is the address of Birch"),
        (["--client", "Cole", "--to", "a@cole.example\nBcc: b@cole.example"], "not one plain e-mail address"),
        (["--client", "Birch", "--as-of", on(-10)], "no overdue invoice"),
    ],
)
def test_doubt_stops_the_sending(remind, mail_server, options, words):
    inbox = mail_server()
    assert words in remind("--send", *options).err
    assert inbox == []


def test_an_invoice_paid_since_the_stated_date_is_not_chased(remind, mail_server):
    mail_server()
    paid_later = [invoice("Ames", 700, -20, 21, email="pay@ames.example")]
    assert "Not overdue today" in remind("--client", "Ames", "--send", invoices=paid_later).err


def test_an_invoice_number_cannot_add_a_header(remind, mail_server):
    inbox = mail_server()
    odd = [invoice("Ames", 1, -2, id="1\r\nBcc: x@y.example =?utf-8?q?=0ABcc:_z@y.example?=", email="pay@ames.example")]
    remind("--client", "Ames", "--send", invoices=odd)
    assert (inbox[0][0], inbox[0][1]["Bcc"]) == (["pay@ames.example"], None)


@pytest.mark.parametrize(("name", "value"), [("EMAIL_PASS", "wrong"), ("SSL_CERT_FILE", os.devnull)])
def test_a_failed_sending_can_be_tried_again(remind, mail_server, name, value):
    inbox = mail_server()
    right, os.environ[name] = os.environ[name], value
    assert "Nothing was sent" in remind("--client", "Birch", "--send").err
    os.environ[name] = right
    assert (remind("--client", "Birch", "--send").code, len(inbox)) == (0, 1)


def test_nothing_goes_to_a_server_without_tls(remind, mail_server):
    inbox = mail_server("none")
    assert "STARTTLS" in remind("--client", "Birch", "--send").err
    assert inbox == []


def test_an_unconfirmed_reminder_counts_as_sent(remind, mail_server):
    mail_server().hangs_up = True
    assert "may have left" in remind("--client", "Birch", "--send").err
    assert "already reminded" in remind("--client", "Birch", "--send").err


def test_the_guard_lifts_after_a_week(tmp_path):
    log, monday = ReminderLog(tmp_path), dt.datetime(2026, 6, 1, tzinfo=dt.UTC)
    log.claim("Ames", monday)
    with pytest.raises(InvalidInputError):
        log.claim("AMES", monday + dt.timedelta(6))
    log.claim("Ames", monday + dt.timedelta(7))
    assert b"Ames" not in (tmp_path / "reminders.db").read_bytes()


def test_nothing_is_sent_while_a_payment_is_possible(pecule, mail_server):
    inbox = mail_server()
    Path("books.json").write_text(json.dumps(body([entry(on(-1), 300, "cheque")], INVOICES)))
    send = ["cash", "remind", "books.json", "--client", "Birch", "--send"]
    assert "Possibly paid" in pecule(*send).err
    assert inbox == []
    assert (pecule(*send, "--unpaid", "BI-3").code, len(inbox)) == (0, 1)


def test_nothing_is_sent_in_a_currency_that_was_only_assumed(pecule, mail_server):
    inbox = mail_server()
    table = "Facture;Client;Échéance;Montant;Email\nF1;Ames;14/05/2026;200;pay@ames.example\n"
    Path("factures.csv").write_text(table, encoding="utf-8")
    send = ["cash", "remind", "factures.csv", "--as-of", on(0), "--client", "Ames", "--send"]
    assert "ajoutez --currency" in pecule(*send).err
    assert inbox == []
    pecule(*send, "--currency", "EUR")
    assert inbox[0][1]["Subject"].endswith("facture F1, 200\xa0€")


def test_a_part_paid_since_the_stated_date_is_not_demanded(pecule, mail_server):
    inbox = mail_server()
    Path("books.json").write_text(
        json.dumps(body([entry(on(2), 100, "sales", description="Birch BI-3 invoice 3")], INVOICES))
    )
    assert "Nothing was sent" in pecule("cash", "remind", "books.json", "--client", "Birch", "--send").err
    assert inbox == []
