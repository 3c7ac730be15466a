"""News about results, for the apps above this one. Each is sent inside the transaction."""

from django.dispatch import Signal

# With `round`, which counts for the rankings, and `standings`, each by the user whose it is.
round_ranked = Signal()

# With `users`, who are locked: their totals must be counted again from their results.
totals_outdated = Signal()

# With `results`, a queryset of a deleted user's participants. A game erases its own copy of them.
results_erased = Signal()
