"""aiogram's models judge both the adapter and the stand-in. It is slow to import, so only this file does."""

import json

import pytest
from aiogram import methods as api
from aiogram.types import BufferedInputFile, ChatPermissions, Update
from aiogram.utils.text_decorations import html_decoration
from pydantic import BaseModel, TypeAdapter

from adapters.chat.telegram.rendering import render
from engine.text.messages import Button, File, Line, Time, line, message
from engine.text.plain import utc_text
from tests.adapters.chat.telegram.vocabulary import COMMUNITY, NOW, methods, person, post, read
from tests.support.telegram import PERMISSIONS, error, fields_of


def unknown_fields(value):
    """aiogram keeps fields that it does not know, so a misspelt one would otherwise pass."""
    if isinstance(value, list):
        return [name for item in value for name in unknown_fields(item)]
    if isinstance(value, BaseModel):
        return [*value.model_extra, *unknown_fields(list(vars(value).values()))]
    return []


def as_call(method, fields):
    if "document" in fields:
        name, content = fields["document"]
        fields = fields | {"document": BufferedInputFile(content, name)}
    return getattr(api, method[0].upper() + method[1:]).model_validate(fields)


def test_every_call_and_its_result_fit_aiograms_models(telegram, bot, monkeypatch):
    answers, serve = [], telegram.serve
    monkeypatch.setattr(telegram, "serve", lambda call: answers.append((call, serve(call))) or answers[-1][1])
    telegram.topics.add(7)
    reply = read(bot, telegram.write("alice", "/duel", message_thread_id=7, is_topic_message=True)).reply
    memo, extras = {}, {"buttons": [Button("Punch", "punch")], "file": File("a.csv", "text/csv", "a")}
    for _ in range(2):
        bot.send(post(line("*Hit!*"), to=reply, in_series=True, **extras), memo)
    bot.mute(COMMUNITY, person("bobby"), NOW + 600, "")
    bot.unmute(COMMUNITY, person("bobby"), NOW + 600)
    telegram.faults.append(error(400, "Bad Request: CHAT_ADMIN_REQUIRED"))
    bot.is_admin(COMMUNITY, person("maude"))

    assert len(set(methods(telegram))) == 6
    for call, (_, _, body) in answers:
        model = as_call(call.path.rpartition("/")[2], fields_of(call))
        assert unknown_fields([model, TypeAdapter(model.__returning__).validate_python(body["result"])]) == []


def test_the_calls_that_set_up_and_poll_fit_aiograms_models(telegram, bot):
    installer = bot.installer()(bot.settings, "https://duels.example.org", bot.clock)
    assert all([*installer.set_up(), *installer.check([COMMUNITY]), *installer.remove_webhook()])
    bot.api.updates(5)
    calls = [as_call(call.path.rpartition("/")[2], fields_of(call)) for call in telegram.calls]
    assert (len(set(methods(telegram))), unknown_fields(calls)) == (7, [])


@pytest.mark.parametrize("answer", [None, message(line("Not your turn."))])
def test_a_press_and_its_answer_fit_aiograms_models(telegram, bot, answer):
    bot.send(post(line("Pick."), buttons=[Button("Punch", "punch")]), {})
    press = telegram.press("bobby", telegram.seen[-1], "Punch")
    fields = json.loads(bot.respond(read(bot, press), answer, more_follows=False).body)
    call = as_call(fields.pop("method"), fields)
    assert unknown_fields([Update.model_validate_json(press.body), call]) == []
    assert bool(call.show_alert) == bool(answer)


def test_the_stand_ins_updates_fit_aiograms_models(telegram):
    deliveries = [telegram.say("alice", "🔥 @bobby"), telegram.say("bobby", "help", private=True), *telegram.upgrade()]
    updates = [Update.model_validate_json(delivery.body) for delivery in deliveries]
    assert unknown_fields(updates) == []
    said = updates[0].message
    assert [entity.extract_from(said.text) for entity in said.entities] == ["/duel", "@bobby"]


def test_lifting_a_mute_takes_every_permission_that_aiogram_knows():
    assert set(PERMISSIONS) == set(ChatPermissions.model_fields)


def test_a_time_is_written_as_aiogram_writes_it():
    assert render([Line((Time(NOW),))]) == [html_decoration.date_time(utc_text(NOW), NOW, "wDt")]
