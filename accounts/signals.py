"""News about users, for the apps above this one."""

from functools import partial

from django.db import transaction
from django.dispatch import Signal

# With `user`, inside the transaction: they were banned, registered, or were merged into an account.
account_changed = Signal()

# With `user_id`, after the commit: one of their logins may have lapsed. Ask `logins.lapsed`.
login_changed = Signal()

# With `user`, who is downloading their data. A receiver returns its part as a dict, whose keys
# join the top level of the JSON file: {"messages": [...]}. Give a long list as a queryset or an
# iterator, which is read only as the file is written.
data_requested = Signal()

# With `user`, a guest who is about to log out or in. A receiver returns whether they have anything
# there that they would miss, such as a seat or results.
belongings_sought = Signal()

# With `user`, inside the transaction: they deleted their account. The row stays, without its name.
# Also sent for each guest who was merged into the account.
account_deleted = Signal()

# With `user`, after the commit: staff have banned them, and want their messages gone.
messages_unwanted = Signal()


def send_login_changed(user_id: int) -> None:
    # Robust, because a logout or a ban stands whether or not the sockets hear of it.
    transaction.on_commit(partial(login_changed.send_robust, sender=None, user_id=user_id))
