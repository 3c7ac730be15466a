from django.dispatch import Signal

# Sent with `room`, still as it was, inside the transaction that takes it into its next game.
game_changing = Signal()

# Sent with `room`, which has closed, inside the transaction that is about to delete it.
room_going = Signal()
