"""Chat's write and read paths on a real database, one turn at a time."""

import json

from games.chat import commit, reading
from games.chat.commands import ConfigureChat, Say
from games.chat.models import Message
from games.rooms.refusals import explain
from tests.rooms.bench import Bench


class ChatBench(Bench):
    def refusal(self, who, command, id=None):
        """As `code: sentence`, or None."""
        request = self.request(who, command, id)
        refusal = commit.commit(self.code, [request]).get(request)
        return refusal and f"{refusal.code}: {explain(refusal)}"

    def chat(self, who, command):
        assert self.refusal(who, command) is None

    def switch(self, **switches):
        self.chat("Host", ConfigureChat(**switches))

    def say(self, who, text, to=None):
        self.chat(who, Say(text, to and self.player(to)))
        return Message.objects.latest("pk").pk

    def reader(self, who):
        return Follower(self.code, self.login(who))


class Follower:
    """One screen, and the messages that it would show."""

    def __init__(self, code, login):
        self.code, self.reader, self.mark, self.frames = code, reading.Reader(login), None, []
        self.catch_up()

    def catch_up(self):
        sides = ([self.reader], []) if self.mark else ([], [self.reader])
        news = reading.read(self.code, self.mark, *sides)
        self.mark = news.mark
        self.reader.status = news.statuses.get(self.reader, self.reader.status)
        self.frames += map(json.loads, news.outbox[self.reader])

    @property
    def status(self):
        self.catch_up()
        return self.reader.status

    @property
    def messages(self):
        self.catch_up()
        removed = {frame["id"] for frame in self.frames if frame["type"] == "chat_removed"}
        return [f for f in self.frames if f["type"] == "chat" and f["id"] not in removed]

    @property
    def texts(self):
        return [message["text"] for message in self.messages]
