"""On a Python with no certificate authorities, the command line uses certifi's. Here, those are a stand-in's own."""

import os
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.operator import stand_in_for
from tests.support.telegram import TOKEN

PROGRAM = """
import ssl, certifi
paths = ssl.get_default_verify_paths()._replace(cafile={cafile!r}, capath={capath!r})
ssl.get_default_verify_paths, certifi.where = lambda: paths, lambda: "own.pem"
from handlers.cli import main
main()
"""


def self_signed():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=stand-in")
    now, day = datetime.now(UTC), timedelta(days=1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + draft.sign(key, hashes.SHA256()).public_bytes(pem)


@pytest.mark.parametrize(
    ("cafile", "capath", "own_setting", "is_trusted"),
    [
        (None, "empty", "", True),
        (None, None, "SSL_CERT_FILE=other.pem", False),
        pytest.param(None, None, "SSL_CERT_DIR=empty", False, marks=pytest.mark.slow),
        pytest.param("other.pem", None, "", False, marks=pytest.mark.slow),
        pytest.param(None, ".", "", False, marks=pytest.mark.slow),
    ],
)
def test_certifi_is_used_only_where_nothing_else_is_chosen(tmp_path, cafile, capath, own_setting, is_trusted):
    (tmp_path / "empty").mkdir()
    for name in ("own.pem", "other.pem"):
        (tmp_path / name).write_bytes(self_signed())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "own.pem")
    telegram = stand_in_for("telegram")
    telegram._server.socket = context.wrap_socket(telegram._server.socket, server_side=True)
    url = telegram.url.replace("http:", "https:")
    (tmp_path / ".env").write_text(f"DUELBOT_TELEGRAM_BOT_TOKEN={TOKEN}\nDUELBOT_TELEGRAM_API_URL={url}\n{own_setting}")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("SSL_", "DUELBOT_"))}
    command = [sys.executable, "-c", PROGRAM.format(cafile=cafile, capath=capath), "setup", "telegram"]
    with telegram:
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (ran.returncode == 0, "SSLError" in ran.stderr) == (is_trusted, not is_trusted)
