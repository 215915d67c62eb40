"""What axe-core finds on a page. `make test-browser` installs it."""

from tests.support.paths import ROOT

AXE = ROOT / ".venv/axe/package/axe.min.js"


def serious_findings(page):
    """Each serious or critical finding on the page as it stands, as its rule and its element."""
    page.evaluate(AXE.read_text())  # the pages' policy would refuse a script tag
    violations = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]
    return [
        (violation["id"], node["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
