from django.dispatch import Signal

# Sent with `question` once a staff member's edit, retirement or restoration has been committed.
question_changed = Signal()
# Sent with `quiz_id` and `owner_id` once a change to an own quiz has been committed.
quiz_changed = Signal()
