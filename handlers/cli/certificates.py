"""Certificate authorities for a Python that has none, such as python.org's for macOS."""

import os
import ssl
import sys
from pathlib import Path

import certifi


def ensure_authorities() -> None:
    """Every client's default context reads OpenSSL's variable. The operator's choice and the system's come first."""
    paths = ssl.get_default_verify_paths()
    if os.environ.get(paths.openssl_cafile_env) or os.environ.get(paths.openssl_capath_env):
        return
    if not (sys.platform == "win32" or paths.cafile or (paths.capath and any(Path(paths.capath).glob("*")))):
        os.environ[paths.openssl_cafile_env] = certifi.where()
