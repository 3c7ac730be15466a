from accounts.logins import Login
from accounts.models import User
from games.rooms.actions import account_changes
from games.rooms.commands import AccountChanged
from games.rooms.models import AccountChange
from stats.models import ALL_TIME, Total


def play_round(bench, **right_answers):
    """Play trivia to the winners; `Ann=3` has Ann answer every question, the first three right."""
    play_to_last_reveal(bench, **right_answers)
    return bench.advance()


def play_to_last_reveal(bench, **right_answers):
    if bench.phase == "lobby":
        bench.start()
    elif bench.phase == "finished":
        bench.advance()
    state = bench.replica.state
    while (state.phase, state.number) != ("reveal", state.round.length):
        for name, count in right_answers.items() if state.phase == "question" else ():
            bench.answer(name, right=state.number <= count)
        if state.phase != "reveal" or state.number < state.round.length:
            bench.advance()
    return bench


def user_of(bench, name):
    return User.objects.get(pk=bench.login(name).user_id)


def standings(client, round):
    return client.get(f"/api/v1/stats/results/{round.pk}").json()["standings"]


def seat_account(bench, name):
    """Seat a registered user, whose password is their name."""
    login = bench.login(name)
    user = user_of(bench, name)
    user.username, user.nickname, user.is_guest, user.email = name, "", False, f"{name}@example.com"
    user.set_password(name)
    user.save()
    bench.people[name] = Login.of(user, login.session_key)
    bench.join(name)
    return user


def tell_rooms(*benches):
    """What the worker does about account changes, in this thread."""
    for change in AccountChange.objects.all():
        touched = account_changes.rooms_touched_by(change).open()
        for bench in benches:
            if bench.row in touched:
                bench.do(None, AccountChanged(change.user_id))
        account_changes.conclude(change)


def totals(since=ALL_TIME):
    rows = Total.objects.filter(ladder__since=since)
    return {row.user.name: (row.played, row.wins, row.total, row.best) for row in rows}
