"""Headless Chromium on a real `duelbot demo`. Any complaint in its console, such as a CSP one, fails the test."""

import os
import shutil

import pytest

from tests.handlers.demo.running import running_demo

NAMES = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000
"""A guard against hanging. It measures nothing."""


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    assert path, "Chromium is not on PATH: run `make test-browser`, or set CHROMIUM to its path"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as root, it starts only without its sandbox
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, chromium_sandbox=not is_root, args=["--disable-quic"])


@pytest.fixture(scope="session")
def demo():
    with running_demo("--empty") as address:
        yield address


@pytest.fixture(scope="session")
def sample():
    """A demo with a past, which no test changes."""
    with running_demo() as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens an address in a new window, which takes Playwright's options for a context."""
    contexts, complaints = [], []

    def opened(address, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda said: said.type in ("error", "warning") and complaints.append(said.text))
        context.on("weberror", lambda fault: complaints.append(fault.error.message))
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def room(visit, demo):
    page = visit(demo)
    assert page.request.post(f"{demo}/restart").ok
    page.reload()
    return page
