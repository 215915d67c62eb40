"""A real `duelbot serve` process with 200 duels at once, from 50 clients."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from benchmarks.figures import Figure
from engine.league.model.duels import Duel
from engine.storage.unit_of_work import UnitOfWork
from tests.support.deployment import Served, eventually
from tests.support.duels import game_and_state

DUELS, CLIENTS, MOVES = 200, 50, 10


def measure(folder):
    with Served("slack", folder=folder) as deployed:
        slack = deployed["slack"].stand_in
        for number in range(DUELS):
            _start(deployed, slack, f"U{number}A", f"U{number}B")
        deployed.settle()
        keys, posted = [item.key for item in deployed.items("duel")], len(slack.posted)
        assert len(keys) == DUELS

        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            shares = pool.map(
                lambda client: list(_play(deployed, slack, keys[client::CLIENTS], client)), range(CLIENTS)
            )
            answers = [answer for share in shares for answer in share]
        answered = time.perf_counter() - started
        eventually(lambda: not next(deployed.store.due(int(time.time()) + 600), None), patience=600)
        delivered = time.perf_counter() - started

        stored = sum(Duel.from_item(item).steps for item in deployed.items("duel"))
        percentiles = quantiles((1000 * seconds for _, seconds in answers), n=100)
        return [
            Figure.count(f"serve: moves lost, of {len(answers):,}", len(answers) - stored, 0),
            Figure.count("serve: messages lost or repeated", abs(len(slack.posted) - posted - stored), 0),
            Figure.count("serve: answers other than 200", sum(status != 200 for status, _ in answers), 0),
            Figure.count("serve: moves answered a second", len(answers) / answered),
            Figure.count("serve: moves answered and posted a second", len(answers) / delivered),
            Figure("serve: time to answer", f"p50 {percentiles[49]:.0f} ms, p99 {percentiles[98]:.0f} ms"),
        ]


def _start(deployed, slack, first, second):
    for user in (first, second):
        slack.members[user] = {"id": user, "name": user, "profile": {"display_name": user}}
    for user, text in ((first, f"challenge <@{second}>"), (second, "accept")):
        assert deployed.post(slack.slash("alice", text, user_id=user, user_name=user))[0] == 200


def _play(deployed, slack, keys, seed):
    chance = random.Random(seed)
    for key in keys * MOVES:
        duel = UnitOfWork(deployed.store).need(Duel, key)
        if duel.ending:
            continue
        game, state = game_and_state(duel)
        (seat,) = game.waiting(state)
        user = duel.seats[seat].people[0].id
        delivery = slack.slash("alice", chance.choice(game.legal_moves(state, seat)).move, user_id=user, user_name=user)
        started = time.perf_counter()
        status, _ = deployed.post(delivery)
        yield status, time.perf_counter() - started
