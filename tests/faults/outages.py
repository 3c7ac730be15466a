"""Parts of the site go away. Each fault asserts what players see, and leaves the cluster whole."""

import signal
import time

from tests.support import services, wait_until
from tests.support.programs import Person, choice_for, guest

from .cluster import Staff, start

REDIS_OUTAGE_SECONDS = 30
VERSIONS_COMPARED_SECONDS = 2
READ_ONLY_SECONDS = 4
# Less than an access token's life, because the scripted players never refresh theirs.
STEP_SECONDS = 300


def web_process_killed(night):
    web = night.random.choice(night.cluster.webs)
    screens = night.screens_on(web)
    web.kill()
    wait_until(lambda: all(screen.web is night.cluster.other(web) for screen in screens))
    web.start()


def workers_killed(night):
    first, second = night.random.sample(night.cluster.workers, 2)
    ann, screen = _solitaire(night)
    first.kill()
    screen.answer()
    screen.reach("question", 2)

    second.kill()
    screen.answer()
    _wait_for_the_clock(screen.reach("reveal")["game"]["deadline"] / 1000 + 1)
    assert ann.watch(screen.state["room"]["code"]).game["phase"] == "reveal"
    start(first, second)
    screen.reach("question", 3)


def redis_restarted(night):
    relay = _Relay(night)
    night.cluster.redis.stop(signal.SIGKILL)
    night.cluster.redis.start()
    relay.wait_for_hints()


def redis_down(night, meanwhile=()):
    cluster = night.cluster
    older = _Relay(night)
    cluster.redis.stop(signal.SIGKILL)
    back_at = time.time() + REDIS_OUTAGE_SECONDS

    Staff(cluster, night.random.choice(cluster.webs))
    night.open_tables()
    newer = _Relay(night)
    newer.pass_on()
    for fault in meanwhile:
        fault(night)

    _wait_for_the_clock(back_at)
    cluster.redis.start()
    older.wait_for_hints()
    newer.wait_for_hints()


def postgresql_restarted(night):
    _, screen = _solitaire(night)
    answer = {"turn": screen.game["turn"], "choice": choice_for(screen.game["question"])}
    # On SIGQUIT it writes nothing more, and recovers from its log as after a crash.
    night.cluster.postgresql.stop(night.random.choice([signal.SIGINT, signal.SIGQUIT]))
    assert screen.refused("answer", id="once", **answer) == "retry"
    night.cluster.postgresql.start()
    _resend_until_it_counts(night, screen, answer)


def postgresql_read_only(night):
    """As in a failover. A socket opens meanwhile, which the room cannot record."""
    ann, screen = _solitaire(night)
    answer = {"turn": screen.game["turn"], "choice": choice_for(screen.game["question"])}
    with services.read_only(night.cluster.postgresql.url):
        back_at = time.time() + READ_ONLY_SECONDS
        assert ann.connect(screen.state["room"]["code"]).close_code() == 4012
        assert screen.refused("answer", id="once", **answer) == "retry"
        assert [Person(web).get("/healthz").status_code for web in night.cluster.webs] == [503, 503]
        _wait_for_the_clock(back_at)
    _resend_until_it_counts(night, screen, answer)


def _resend_until_it_counts(night, screen, answer):
    def is_acknowledged():
        reply = screen.send("answer", id="once", **answer)
        assert reply.get("code") in (None, "retry", "rate_limited"), reply
        return reply["type"] == "ack" or _wait_for_the_clock(time.time() + 0.5)

    wait_until(is_acknowledged)
    assert screen.reach("question", 2)["you"]["score"] == 100
    wait_until(lambda: all(Person(web).get("/healthz").ok for web in night.cluster.webs))


def everything_killed(night):
    cluster, seconds = night.cluster, 8
    ann, screen = _solitaire(night, seconds=seconds)
    before = screen.game
    for process in cluster.processes:
        process.kill()
    cluster.redis.stop(signal.SIGKILL)
    cluster.postgresql.stop(signal.SIGQUIT)
    killed = time.time()

    cluster.postgresql.start()
    cluster.redis.start()
    # Workers first: with nobody serving, they must leave the overdue timers alone.
    start(*cluster.workers)
    _wait_for_the_clock(killed + seconds + 1)
    for web in cluster.webs:
        web.launch()
    restarted = time.time()
    ann.site.ready()
    screen = ann.watch(screen.state["room"]["code"])

    assert (screen.game["phase"], screen.game["turn"]) == ("question", before["turn"])
    assert screen.game["deadline"] - before["deadline"] >= (restarted - killed) * 1000
    assert screen.game["deadline"] - screen.state["now"] <= (seconds + 2) * 1000
    assert screen.answer()["you"]["score"] == 100
    cluster.other(ann.site).ready()


def suspended(night):
    """Every process of the site stands still for longer than a question."""
    seconds = 5
    _, screen = _solitaire(night, seconds=seconds)
    before = screen.game
    for process in night.cluster.processes:
        process.process.send_signal(signal.SIGSTOP)
    _wait_for_the_clock(time.time() + seconds + 1)
    for process in night.cluster.processes:
        process.process.send_signal(signal.SIGCONT)

    screen.until(lambda state: state["game"]["deadline"] != before["deadline"])
    assert (screen.game["phase"], screen.game["turn"]) == ("question", before["turn"])
    assert screen.answer()["you"]["score"] == 100


def clock_stepped(night):
    """One way and then back, so that the site's clock ends as the scripts' own."""
    first = night.random.choice([-STEP_SECONDS, STEP_SECONDS])
    for seconds in (first, -first):
        ann, screen = _solitaire(night, seconds=5)
        check_a_step(night.cluster.clock, seconds, ann, screen)


def check_a_step(clock, seconds, person, screen):
    """The open question's deadline moves with the clock, and its timer still fires."""
    before = screen.game
    clock.step(seconds)
    screen.read(lambda frame: frame.get("stepped"))
    screen.until(lambda state: state["game"]["deadline"] != before["deadline"])
    assert screen.game["turn"] == before["turn"]
    assert abs(screen.game["deadline"] - before["deadline"] - seconds * 1000) < 100
    assert screen.reach("reveal")["now"] >= before["deadline"] + seconds * 1000
    assert person.get(f"/api/v1/rooms/{screen.state['room']['code']}").ok


def deployed(night):
    """SIGTERM to one web process and one worker, then to the other two."""
    for web, worker in zip(night.cluster.webs, night.cluster.workers, strict=True):
        wait_until(lambda: not night.screens_on(None))
        closes = {screen: len(screen.close_codes) for screen in night.screens_on(web)}
        assert (web.stop(), worker.stop()) == (0, 0)
        start(web, worker)
        codes = [screen.close_codes[count] for screen, count in closes.items()]
        assert set(codes) <= {4012}, codes


class _Relay:
    """A host on one web process and a watcher on the other."""

    def __init__(self, night):
        here, there = night.cluster.webs
        host = guest(here, "Host")
        code = host.open_room()
        self._screens = [host.watch(code, here), host.watch(code, there)]

    def pass_on(self, direction=1):
        sender, watcher = self._screens[::direction]
        version = sender.do("lock", locked=not sender.state["room"]["locked"])["version"]
        watcher.until(lambda state: state["version"] >= version)

    def wait_for_hints(self):
        """Comparing versions hides a deaf process, but cannot pass on three changes in a period."""

        def outruns_polling(direction):
            began = time.monotonic()
            for _ in range(3):
                self.pass_on(direction)
            return time.monotonic() - began < VERSIONS_COMPARED_SECONDS

        wait_until(lambda: outruns_polling(1) and outruns_polling(-1), timeout=40)


def _solitaire(night, **settings):
    """Someone alone in a room of her own, with the first question on her screen."""
    ann = guest(night.random.choice(night.cluster.webs), "Ann")
    screen = ann.join(ann.open_room(autostart=True, **settings))
    screen.reach("question")
    return ann, screen


def _wait_for_the_clock(moment):
    """Here the passing of time is the fault itself."""
    time.sleep(max(0, moment - time.time()))
