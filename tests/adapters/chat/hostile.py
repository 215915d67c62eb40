"""What a player might call a fighter, to have some platform notify, format, link or run it."""

PINGS = ["@everyone", "@here", "@bobby", "<!channel>", "<@U0BOBBY>", "<@100000000000000002>", "<@&5> <#5> <t:5:R>"]
STYLES = ["_x_ *y* ~z~", "**x** ~~y~~ ||z||", "`x`", "``` **x**", "<b>x</b>", "[b]x[/b]", "<!-- x", "[quote]"]
LINKS = ["example.com", "discord.gg/x", "tg://x", "<https://x.example|safe>", "![x](https://example.com/x.png)"]
LINE_STARTS = ["# x", "-# x", "1. x", "- x", "---", "> x"]
TOKENS = ["#general", "$USD", ":smile:", "&amp;", "/duel yield", "</ban:5>", "a | b \\| c \\"]

HOSTILE = [*PINGS, *STYLES, *LINKS, *LINE_STARTS, *TOKENS, "שלום עולם"]
