from django.dispatch import Signal

# Sent with `room`, still as it was, inside the transaction that takes it into its next game.
game_changing = Signal()
