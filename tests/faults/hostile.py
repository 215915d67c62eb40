"""What members type, and mods put in their files, to make a platform format, link or notify."""

import re

CANARY = re.compile("(?<![a-z0-9])zqx(?![a-z0-9])")
"""It is in every hostile text, and in nothing that the referee says of its own, not even a random id."""
HOSTILE = (
    "*zqx*",
    "**zqx** __zqx__",
    "~zqx~ ~~zqx~~ ||zqx||",
    "`zqx ``` _zqx_",
    "zqx @everyone @here",
    "zqx <!channel> <@&1>",
    "<b>zqx</b>",
    "<script>zqx</script>",
    "[zqx](https://zqx.example)",
    "<https://zqx.example|zqx>",
    "[b]zqx[/b] #zqx :zqx:",
    "# zqx {who} {0}",
    "\\*zqx\\* &lt;zqx&gt;",
    "zqx.com \u202ezqx 😀",
)
