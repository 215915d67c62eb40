"""Each command's page of help, by its full name. A game's own are in its `CommandHooks`.

`{game}` is the league's default game, `{fighter}` its example for `create`, and `{move}` its first move.
"""

from engine.commands.core.help_pages import HelpPage

_PLAYERS = {
    "challenge": HelpPage(
        "@player {game} clock=12h",
        "They answer with `accept` or `decline`. The kind sets the stakes, and `help {game}` lists the kinds. If "
        "you have no fighter, I lend you one. In a game for groups, mention several for a free-for-all, add "
        "“with” and your allies for teams, or let anyone join with `challenge open`.",
    ),
    "rematch": HelpPage("d7k2", "It is a new challenge, which your opponent answers as usual."),
    "accept": HelpPage("d7k2", "The id is needed only if several challenges wait for you. as= chooses your fighter."),
    "decline": HelpPage("d7k2", "A forced duel or a tournament duel cannot be declined."),
    "cancel": HelpPage("d7k2", "It works until the duel starts. After that, you can only `yield`."),
    "ready": HelpPage(
        "d7k2", "With a clock under an hour, every player must send it within five minutes of each other."
    ),
    "join": HelpPage(
        "d7k2 with @player",
        "You fight for yourself, unless you name an ally. Until the start, joining again changes your side.",
    ),
    "leave": HelpPage("d7k2", "It works until the fight starts. After that, `yield` puts you out."),
    "start": HelpPage("d7k2", "`challenge open` makes a challenge that anyone can join, in a game for groups."),
    "away": HelpPage(
        "7d",
        "With a time it is a holiday, which holds your clocks and comes out of a yearly allowance. Some games cannot "
        "be held. With no time, it lasts until you send `back`, and your clocks go on.",
    ),
    "back": HelpPage("", "Your clocks run, forced duels can reach you again, and you keep any unused holiday."),
    "solo": HelpPage(
        "{game}",
        "You play a fresh copy of your fighter, so no wound, gold or rating changes. Send it privately to play in "
        "private. In a game for groups, foes=3 makes a free-for-all, and allies=1 makes teams.",
    ),
    "move": HelpPage(
        '{move} "She circles, and waits for an opening."',
        "`status` lists the moves that you can make now. Role-play follows the move, in quotes. In a group "
        "fight, mention your target or name their fighter.",
    ),
    "yield": HelpPage(
        "d7k2",
        "It counts as a loss, with the duel's stakes, and cannot be taken back. In some games it is an offer, which"
        " your opponent answers.",
    ),
    "say": HelpPage(
        '"She wipes her brow, and grins."',
        "It works out of turn, and for three days after the duel ends. It takes no time off a clock, and notifies "
        "nobody.",
    ),
    "offer": HelpPage(
        "draw",
        "A draw needs `offer accept` from everyone still fighting before the next move, and moves no rating. "
        "`offer time 12h` adds to your opponent's clock at once.",
    ),
    "hand": HelpPage("d7k2", "The answer always comes privately."),
    "draft": HelpPage(
        "undo", "Send it privately. Nothing counts until `draft send`, and after that the move is final."
    ),
    "auto": HelpPage(
        "until=10", "With until=, it stops as soon as a fighter is that low. `auto off` takes your agreement back."
    ),
    "odds": HelpPage("d7k2", "Ask on your move. It uses no turn, and a chance is exact unless it is marked ~."),
    "create": HelpPage(
        "{game} {fighter}", "A name has at most 40 characters. `rules {game}` explains the details that can follow it."
    ),
    "fighters": HelpPage("@player", "With no mention it lists your own. `sheet` shows one in full."),
    "use": HelpPage("Ember", "For one duel only, add as= to your challenge or your answer."),
    "sheet": HelpPage("@player Ember", "With no name, it shows the fighter in use."),
    "rename": HelpPage(
        "Ember to Cinder",
        "The fighter keeps everything but its name. With only the new name, it renames the one in use.",
    ),
    "describe": HelpPage('Ember "A scarred old scout."', "The line is shown on the fighter's `sheet`."),
    "retire": HelpPage("Ember", "I ask you to confirm first. Your gold and standings stay yours."),
    "give": HelpPage(
        '@player gold=20 item="Red Hare"',
        "It is for a game that has purses, and cannot be taken back. You cannot give what is at stake in a duel.",
    ),
    "claim": HelpPage(
        "Ember", "It is for a league that has loaded its old records. A claim can need a mod's approval."
    ),
    "tournament": HelpPage("join", "`tournament help` lists its commands, and `help tournament join` explains one."),
    "block": HelpPage("@player", "It lasts until you send `unblock`. It does not keep you apart in a tournament."),
    "unblock": HelpPage("@player", "It undoes your `block`."),
    "report": HelpPage(
        "Someone keeps insulting me in d7k2.", "Send it privately, and say who, where and when. Only mods can read it."
    ),
    "status": HelpPage(
        "d7k2", "It has the full board, who is awaited and their deadline. With no id, it shows your own duel."
    ),
    "duels": HelpPage("2", "Your own come first. `status <id>` shows one in full."),
    "log": HelpPage(
        "d7k2", "With no id, it tells your latest duel. Anyone can check a finished duel's dice from its record."
    ),
    "standings": HelpPage("{game}", "Your own row is always shown. `mod post standings` shows the table to all."),
    "stats": HelpPage("@player {game}", "With no mention it shows your own, and `stats share` posts those."),
    "players": HelpPage("2", "Use it to name someone whom you cannot mention, such as a player in a linked community."),
    "link": HelpPage("", "Send it privately to get a code. Then send `link <code>` privately from your other account."),
    "help": HelpPage("challenge", "It takes a command, a game or a topic."),
    "rules": HelpPage("{game}", "The numbers are this league's own, with any house rules."),
    "mod": HelpPage("help", "Only mods can use these. `help mod mute` explains one."),
}

_TOURNAMENTS = {
    "tournament join": HelpPage(
        "t1", "Until the start, joining again with as= changes your fighter. Your duels then start by themselves."
    ),
    "tournament leave": HelpPage("t1", "The duels that you have finished stay in the standings."),
    "tournament show": HelpPage("t1 round=2", "The id can be left out when only one tournament fits."),
    "tournament list": HelpPage("", "Each has an id, such as t1, for `tournament show` and `tournament join`."),
    "tournament create": HelpPage(
        '{game} knockout "Winter Cup"',
        "For mods. Players then join, and it waits for `tournament start`, or for a time such as start=2d or "
        'start="Friday 6pm London". Each prize= is gold or an item for the winner.',
    ),
    "tournament start": HelpPage(
        "t1",
        "For mods. It needs two entrants, and runs itself from then on. With at= it starts at that time, and at=off "
        "takes the time back.",
    ),
    "tournament disqualify": HelpPage(
        't1 @player "Shared an account"', "For mods. The entrant loses their remaining matches, and cannot join again."
    ),
    "tournament cancel": HelpPage(
        't1 "Too few players"', "For mods. Unfinished duels are void, and finished ones stay in the standings."
    ),
}

_MODS = {
    "mod duels": HelpPage("", "`mod extend`, `mod end` and `mod void` deal with one that is stuck."),
    "mod extend": HelpPage('d7k2 2d "Exams"', "It adds up to 30 days. On an overdue clock it counts from now."),
    "mod pause": HelpPage(
        'd7k2 "Holiday"', "It lasts until `mod resume`, and moves still count. Some games cannot be paused."
    ),
    "mod resume": HelpPage("d7k2", "The clock goes on with the time that was left."),
    "mod adjust": HelpPage(
        'd7k2 @player health=80 "The herb was forgotten"',
        "Give the new value of any bar in `status`. fighter=<name> can replace the mention. It goes in the duel's "
        "record, and cannot end the duel.",
    ),
    "mod away": HelpPage('@player 7d "In hospital"', "It works as their own `away` does, from their allowance."),
    "mod back": HelpPage("@player", "They keep any unused holiday."),
    "mod queue": HelpPage("", "Answer each with `mod approve` or `mod reject`."),
    "mod approve": HelpPage(
        "d7k2",
        "`mod queue` lists what waits. A duel's clock starts on approval. With all, it grants each claim on a "
        "spreadsheet's row whose Player is the claimant's name or handle.",
    ),
    "mod reject": HelpPage('d7k2 "Not in this story"', "A rejected fighter is removed."),
    "mod end": HelpPage(
        'd7k2 @player "Agreed in the thread"',
        "Mention the winner, or write draw. To end it with no result, use `mod void`.",
    ),
    "mod void": HelpPage('d7k2 "Started by mistake"', "A void cannot be reversed."),
    "mod reverse": HelpPage(
        'd7k2 @player "I named the wrong winner"',
        "It changes any result of the open season, and recounts the table. The preview lists any stake that cannot be "
        "put back, and nothing changes until you confirm it.",
    ),
    "mod record": HelpPage(
        "@player beats @other {game}",
        "It counts in the table like any duel, but has no stakes. `mod reverse` changes it.",
    ),
    "mod opening": HelpPage(
        "@player {game} wins=12 losses=3", "What you leave out stays. The season is then recounted from the new record."
    ),
    "mod create": HelpPage("@player {game} {fighter}", "It takes the same details as `create`, and needs no approval."),
    "mod edit": HelpPage("@player name=Cinder", "With no key, it lists the keys. Wounds and penalties stay."),
    "mod heal": HelpPage("@player", "The fighter must not be in a running duel."),
    "mod mute": HelpPage(
        '@player 2d "Spamming"', "It lasts from 1 minute to 365 days, and ends by itself. `mod pardon` lifts it early."
    ),
    "mod pardon": HelpPage("@player", "It does not lift a ban: `mod unban` does."),
    "mod ban": HelpPage('@player "Harassment"', "Their open duels stand. `mod unban` lifts it."),
    "mod unban": HelpPage("@player", "A mute runs on until it ends, or until `mod pardon`."),
    "mod appoint": HelpPage("@player mod", "The community's admins are mods already. A mod can stand in for any role."),
    "mod dismiss": HelpPage("@player mod", "The community's admins stay mods."),
    "mod grant": HelpPage(
        "@player {game} gold=100", "It is for a game that has purses. Mention up to 15 players, and each gets it all."
    ),
    "mod take": HelpPage("@player {game} gold=100", "It is for a game that has purses, and undoes `mod grant`."),
    "mod import": HelpPage(
        "",
        "Attach a CSV or .xlsx file, or paste its rows in a code block. It needs a column headed Name or Player. "
        "I show a preview, which you confirm, and each player then sends `claim`.",
    ),
    "mod unclaimed": HelpPage("", "A row waits until its player sends `claim`."),
    "mod reports": HelpPage("", "Reports are confidential, so read them in private."),
    "mod redact": HelpPage(
        "d7k2 list",
        "With list, it shows a duel's role-play by step, so that you can remove just one. Send words to remove in "
        "private.",
    ),
    "mod erase": HelpPage("@player", "It cannot be undone, so I ask you to confirm first."),
    "mod standings": HelpPage("{game}", "Unlike `standings`, it includes idle players and penalties."),
    "mod post": HelpPage("standings {game}", "It posts the top ten. Sent privately, it goes to the league's home."),
    "mod schedule": HelpPage(
        "standings weekly sunday 6pm Europe/London",
        "It posts here the table, who rose and fell, and the results, for each game in which something has happened. "
        "With nothing after it, it says when the next post is due.",
    ),
    "mod season": HelpPage(
        "close", "Closing names the champions and starts a new table. A closed season's results cannot be reversed."
    ),
    "mod log": HelpPage("2", "Every change that a mod makes is kept here."),
    "mod outbox": HelpPage(
        "", "They are kept for 30 days, and listed without their text. `mod retry` sends one again."
    ),
    "mod retry": HelpPage("3fa9c2", "`mod outbox` gives the id. Mend the cause first, such as a missing permission."),
    "mod set": HelpPage(
        "clock=12h",
        "With nothing after it, it shows the settings. Name a game to change only that game's clock, "
        "or to switch kinds of duel off: kinds_off=<kind>,<kind>, or none.",
    ),
    "mod game": HelpPage(
        "add wands",
        "Attach a game file, paste it in a code block, or name a bundled game. I check it and show a preview, which "
        "you confirm. Adding under the same name replaces the game for new duels.",
    ),
    "mod rules": HelpPage("{game} clock", "A word narrows the list. `mod rule` changes a number."),
    "mod rule": HelpPage(
        "{game} clock=12h", "`mod rules {game}` lists the names. A running duel keeps the rules that it started with."
    ),
    "mod rename": HelpPage(
        "{game} {move}=pounce", "The name has up to four words. Buttons and narration use it from the next duel on."
    ),
    "mod reset": HelpPage("{game} all", "It takes one rule, a group of rules, or all. Running duels keep theirs."),
    "mod link": HelpPage(
        "", "Send it privately to get a code, which a mod of the other community sends with `mod link <code>`."
    ),
    "mod pages": HelpPage("on", "Anyone with the link can read the pages. With new, the old link stops working."),
}

HELP_PAGES = _PLAYERS | _TOURNAMENTS | _MODS
