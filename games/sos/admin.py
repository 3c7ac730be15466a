from django.contrib import admin

from games.rooms.admin import LiveAdmin

from .models import FinishedGame


@admin.register(FinishedGame)
class FinishedGameAdmin(LiveAdmin):
    list_display = ["room", "finished_at", "opener", "opponent", "winner", "ending", "size"]
    list_filter = ["ending", ("computer", admin.EmptyFieldListFilter), "size"]
    list_select_related = ["room", "opener", "opponent", "winner"]
    ordering = ["-pk"]
    search_fields = ["room__code"]
