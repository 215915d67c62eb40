"""duelbot behind the real homeserver, in each of its ways. Each can be killed, and launched again."""

import re
import threading
import time

from werkzeug import Request, Response
from werkzeug.serving import make_server

from handlers import timeout, webhook, wiring
from tests.deployed.template import Stack
from tests.support.deployment import OnLambda, Served, http_event


class Process(Served):
    def kill(self):
        self.process.kill()
        self.process.wait()


class BehindGateway(OnLambda):
    """The Lambda handlers in real time, with threads in the place of API Gateway, the stream and the Scheduler."""

    def __init__(self, port, **settings):
        super().__init__(**settings)
        self.ahead = 0
        """Seconds that the test has skipped."""
        self._port, self._is_up = port, True
        self._one_at_a_time, self._over = threading.Lock(), threading.Event()
        routes = [route for route, handler in Stack().routes().items() if handler == "handlers.webhook.handler"]
        self._routes = re.compile(re.sub(r"\{\w+\}", "[^/]+", re.sub(r"\{\w+\+\}", ".+", "|".join(routes))))

    def clock(self):
        return int(time.time()) + self.ahead

    def kill(self):
        with self._one_at_a_time:
            self._is_up = False
            wiring.on_lambda.cache_clear()

    def launch(self):
        self._is_up = True

    def _start(self):
        super()._start()
        gateway = make_server("127.0.0.1", self._port, Request.application(self._invoke))
        for work, stop in ((lambda: gateway.serve_forever(0.01), gateway.shutdown), (self._run, self._over.set)):
            thread = threading.Thread(target=work)
            thread.start()
            self._stack.callback(thread.join)
            self._stack.callback(stop)

    def _invoke(self, request):
        if not self._routes.fullmatch(f"{request.method} {request.path}"):
            return Response(status=404)
        with self._one_at_a_time:
            if not self._is_up:
                return Response(status=503)
            answer = webhook.handler(http_event(request.path, request.headers, request.data, request.method), None)
        return Response(answer["body"], answer["statusCode"], answer["headers"])

    def _run(self):
        while not self._over.wait(0.05):
            with self._one_at_a_time:
                self.settle()
                for schedule in self.aws.schedules():
                    if schedule.at <= self.clock():
                        timeout.handler(self.aws.fire(schedule), None)
