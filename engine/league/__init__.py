"""Players, challenges, clocks, stakes and standings: everything around the games.

Start with `scene`, which everything here works through, and `customs`, by which a game joins in.

who plays       leagues, players, membership, roster, conditions, purses
linking         accounts, link_codes, closing
a duel's life   duels, manners, challenges, solo, play, drafts, endings
what it says    prompts, notifying
time            clocks, timeouts, heartbeat, waking
results         standings, ratings, glicko, tables, seasons, history, tournaments/
mods' powers    audit, reports, amending, settlements, reversals, mutes, silences, page_links
privacy         privacy, redactions, scrubs, register, penalties
"""
