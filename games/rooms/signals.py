from django.dispatch import Signal

# Sent with `replica` and `event`, the RoundFinished, inside the transaction that finishes it.
round_finished = Signal()
# Likewise with the RoundAmended that corrects it.
round_amended = Signal()
# Sent with `room`, still as it was, inside the transaction that takes it into its next game.
game_changing = Signal()
