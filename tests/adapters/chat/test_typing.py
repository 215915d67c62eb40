"""What every adapter makes of a typed message: its prose, its formatting and its mentions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.chat.room import ROOM, Room
from engine.text.people import Person, Place
from tests.support import matrix, slack
from tests.support.adapters import NOW, Bot
from tests.support.bridge import BridgeStandIn
from tests.support.discord import APPLICATION, DiscordStandIn
from tests.support.discourse import REFEREE, DiscourseStandIn
from tests.support.telegram import TelegramStandIn

STAND_INS = (slack.SlackStandIn, TelegramStandIn, DiscourseStandIn, DiscordStandIn, BridgeStandIn, matrix.MatrixStandIn)
PLATFORMS = [stand_in.platform for stand_in in STAND_INS]
BOT = {"slack": "@duelbot", "telegram": "@RefBot", "discourse": f"@{REFEREE}", "discord": f"<@{APPLICATION}>"}
STORY = '*She snarls.* "Yield!" she hisses, **twice**.\n\n> It’s <over> & done\n/duel yield\n```\na_b * c\n```'

everywhere = pytest.mark.parametrize("platform", [*PLATFORMS, ROOM])


@pytest.fixture(scope="module")
def bots():
    bots = {stand_in.platform: Bot(stand_in) for stand_in in STAND_INS}
    with bots["discourse"].stand_in, bots["discord"].stand_in, bots["bridge"].stand_in, bots["matrix"].stand_in:
        yield bots


@pytest.fixture(scope="module")
def read(bots):
    def read(platform, text):
        """The parts of a public message, given exactly as typed."""
        if platform == ROOM:
            return Room([]).request("alice", text, "1", Place(ROOM, ROOM, "arena"), pressed=False).parts
        venue = bots[platform].stand_in
        if platform == "slack":
            delivery = venue.event("alice", slack.as_sent(text.replace("/duel", "@duelbot", 1)))
        elif platform == "discord":
            command, _, prose = text.partition("\n")
            delivery = venue.run("alice", "do", {"text": command, "roleplay": prose})
        elif platform == "matrix":
            delivery = venue.write("alice", text.replace("/duel", "!duel", 1).replace("@bobby", matrix.USERS["bobby"]))
        else:
            delivery = venue.say("alice", text) if platform == "bridge" else venue.write("alice", text)
        return bots[platform].read(delivery).parts

    return read


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("command", ["attack", "move attack", "yield", "report This happened:"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_lines_after_a_command_arrive_as_typed(bots, platform, command, private):
    bot, text = bots[platform], f"{command}\n{STORY}"
    typed = f"/duel {text}" if private else text  # or the story's own `/duel` would be the first trigger
    assert bot.read(bot.stand_in.say("alice", typed, private=private)).parts == (text,)


@everywhere
@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("*/duel standings*", "standings"),
        ("**/duel standings**", "standings"),
        ("**/duel standings **", "standings"),
        ("**/duel standings", "standings"),
        ("_/duel standings_", "standings"),
        ("***/duel standings***", "standings"),
        ("**_/duel standings_**", "standings"),
        ("__/duel__ standings", "standings"),
        ("**/duel** **standings wolves**", "standings wolves"),
        ("/duel **standings wolves**", "standings wolves"),
        ("/duel [b]standings wolves page=2[/b]", "standings wolves page=2"),
        ("[B][color=red]/duel standings[/color][/B]", "standings"),
        ("## /duel standings ##", "standings"),
        ("**/duel attack** *lunges*", "attack *lunges*"),
        ("*/duel attack* *lunges*", "attack *lunges*"),
        ("**/duel attack *lunges***", "attack *lunges*"),
        ("**/duel attack**\n**She lunges.**", "attack\n**She lunges.**"),
    ],
)
def test_formatting_around_a_command_is_taken_off(read, platform, typed, command):
    assert read(platform, typed) == (command,)


@pytest.mark.parametrize("platform", ["slack", "telegram", "discourse", "bridge", ROOM])
def test_bold_that_runs_on_past_the_commands_line_is_taken_off_where_it_ends(read, platform):
    assert read(platform, "**/duel attack\n*She lunges.***") == ("attack\n*She lunges.*",)


@pytest.mark.parametrize("typed", ["<b>/duel attack</b>", "<h2><em>/duel</em> attack</h2>", "**Go\n/duel attack**"])
def test_a_forum_also_has_html_and_bold_that_began_on_an_earlier_line(read, typed):
    assert read("discourse", typed) == ("attack",)


@everywhere
@pytest.mark.parametrize(
    "command",
    [
        "attack *lunges*",
        "attack **lunges**",
        "*yield*",
        "*roars* loudly",
        "*Yield, she hisses*",
        'attack "a **big** one"',
        "attack *a **big** one*",
        "say **Never** again",
    ],
)
def test_role_play_keeps_its_asterisks(read, platform, command):
    assert read(platform, f"/duel {command}") == (command,)


@pytest.mark.parametrize("platform", ["slack", "telegram", "discourse", "bridge", "matrix", ROOM])
@pytest.mark.parametrize(
    "typed", ["_/duel challenge @bobby_", "/duel challenge *@bobby*", "/duel challenge __@bobby__"]
)
def test_a_mention_is_found_inside_formatting(read, platform, typed):
    verb, opponent = read(platform, typed)
    assert (verb, "bobby" in (opponent.handle or opponent.id).lower()) == ("challenge ", True)


@pytest.mark.parametrize("platform", ["discourse", ROOM])
@pytest.mark.parametrize("name", ["josé", "अनिल", "bobé", "สมศักดิ์", "refereé"])
def test_a_username_is_read_whole_in_any_script(read, platform, name):
    _, person, stop = read(platform, f"/duel challenge @{name}.")
    assert (person.handle or person.id, person.is_bot, stop) == (name, False, ".")


def test_a_forum_username_is_composed_as_the_forum_stores_it(read):
    assert read("discourse", "/duel @Jose\u0301") == (Person("discourse", handle="jos\xe9"),)


@pytest.mark.parametrize(
    ("platform", "handle"),
    [
        *(("telegram", handle) for handle in ("@José", "@bobbye\u0301", "@bobby.smith", "@" + "b" * 33)),
        *(("discourse", handle) for handle in ("@bobby_", "@" + "b" * 59 + ".smith")),
        *(("bridge", handle) for handle in ("@bobby\u0301", "@bobbyé", "@bobby\u200cx")),
    ],
)
def test_a_handle_that_nobody_there_can_have_stays_text(read, platform, handle):
    assert read(platform, f"/duel challenge {handle}") == (f"challenge {handle}",)


@pytest.mark.parametrize("platform", [platform for platform in PLATFORMS if platform != "matrix"])
def test_the_bot_knows_its_own_name_without_a_call(bots, platform):
    bot = bots[platform]
    calls = len(bot.stand_in.calls)
    request = bot.read(bot.stand_in.say("alice", f"challenge {BOT.get(platform, '@referee')}"))
    assert (request.parts[1].is_bot, len(bot.stand_in.calls)) == (True, calls)


@pytest.mark.parametrize("name", ["@duelbot", "@Referee"])
def test_the_rooms_referee_knows_its_names(read, name):
    assert read(ROOM, f"/duel challenge {name}")[1].is_bot


@everywhere
@given(st.lists(st.sampled_from(["*", "_", "`", "```", "\n", " ", "> ", "[/b]", "[quote]", "\\", "/duel yield", "a"])))
def test_no_prose_changes_the_commands_line(read, platform, scraps):
    assert read(platform, "**/duel attack** *lunges*\n" + "".join(scraps))[0].split("\n")[0] == "attack *lunges*"


@pytest.mark.parametrize(("wordy", "preamble"), [(True, "She waits."), (False, "")])
def test_a_bridge_to_a_forum_can_send_the_story_that_came_first(bots, wordy, preamble):
    bot = bots["bridge"]
    assert bot.read(bot.stand_in.say("alice", "attack", preamble="She waits.\n", wordy=wordy)).preamble == preamble


@pytest.mark.parametrize("platform", ["discord", "discourse", "bridge"])
def test_a_long_reason_does_not_stop_a_mute(bots, platform):
    bot = bots[platform]
    request = bot.read(bot.stand_in.say("carol", "status"))
    assert bot.adapter.mute(request.community, request.sender, NOW + 3600, "🐉é\n%" * 1000) == "done"
    assert (bot.stand_in.rejected, len(bot.stand_in.calls[-1].body) < 4000) == ([], True)
