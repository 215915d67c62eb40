import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from slack_sdk.signature import Clock, SignatureVerifier

from adapters.chat.platform import Response, Webhook
from adapters.chat.slack import PLATFORM
from adapters.chat.slack.settings import Settings

SECRET = "duel-test-secret"
SIGNED_AT = 1_700_000_000
BODY = b"command=%2Fduel&text=challenge+%3C%40U0BOB%7Cbob%3E&user_id=U0ALICE"
SIGNATURE = "v0=e5f765279a3515bea23c86f9c4f23428cd1895391404b0be94170da9af049aa8"


def verified(body=BODY, timestamp=str(SIGNED_AT), signature=SIGNATURE, now=SIGNED_AT):
    headers = {"x-slack-request-timestamp": timestamp, "x-slack-signature": signature}
    webhook = Webhook({name: value for name, value in headers.items() if value is not None}, body, now)
    return PLATFORM(Settings(signing_secret=SECRET, bot_token="xoxb-1"), lambda: now).verify(webhook)


def test_the_signing_vector_passes():
    assert verified()


@pytest.mark.parametrize(
    "change",
    [
        {"body": BODY + b"\n"},
        {"signature": None},
        {"signature": "v0=é"},
        {"signature": SIGNATURE.upper()},
        {"timestamp": None},
        {"timestamp": "soon"},
        {"timestamp": str(SIGNED_AT + 1)},
    ],
)
def test_any_change_to_the_vector_is_refused(change):
    assert not verified(**change)


@pytest.mark.parametrize(("age", "passes"), [(300, True), (301, False), (-300, True), (-301, False)])
def test_a_signature_lasts_five_minutes_either_way(age, passes):
    assert verified(now=SIGNED_AT + age) is passes


@given(st.text(), st.integers(-310, 310), st.sampled_from([SECRET, "another"]))
def test_we_accept_exactly_what_slacks_own_verifier_accepts(body, age, secret):
    clock = Clock()
    clock.now = lambda: SIGNED_AT + age
    signature = SignatureVerifier(secret).generate_signature(timestamp=str(SIGNED_AT), body=body)
    theirs = SignatureVerifier(SECRET, clock).is_valid(body, str(SIGNED_AT), signature)
    assert verified(body.encode(), signature=signature, now=clock.now()) is theirs


@given(st.binary(), st.text() | st.just(str(SIGNED_AT)), st.text(st.characters()))
def test_rubbish_is_refused_without_a_crash(body, timestamp, signature):
    assert not verified(body, timestamp, signature)


def test_the_bytes_are_signed_as_sent_and_not_as_we_would_encode_them(slack):
    body = b"command=/duel&text=*roars*%20loudly&user_id=U1&team_id=T1&channel_id=C1"
    assert slack.parsed(slack.signed(body)).parts == ("*roars* loudly",)


def test_the_handshake_returns_its_challenge(slack):
    response = slack.parsed(slack.signed(b'{"type": "url_verification", "challenge": "3eZ"}', "application/json"))
    assert (response.status, json.loads(response.body)) == (200, {"challenge": "3eZ"})


def test_a_certificate_check_gets_an_empty_answer(slack):
    assert slack.parsed(slack.signed(b"ssl_check=1&token=x")) == Response()


@pytest.mark.parametrize(
    ("field", "value"), [("signing_secret", ""), ("bot_token", "xoxb-private\n"), ("api_url", "private.example")]
)
def test_a_bad_setting_is_named_and_not_shown(field, value):
    with pytest.raises(ValueError, match=f"DUELBOT_SLACK_{field.upper()}") as refusal:
        Settings(**{"signing_secret": "s", "bot_token": "t", field: value})
    assert "private" not in str(refusal.value)
