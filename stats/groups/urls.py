from django.urls import URLPattern, URLResolver, include, path

from . import matching, member_views, views

of_a_group = [
    path("", views.group_page, name="group"),
    path("host", views.host, name="host"),
    path("hardest", views.hardest_questions, name="hardest"),
    path("table", views.league_table, name="table"),
    path("settings", views.group_settings, name="settings"),
    path("games", matching.choose_game, name="games"),
    path("games/<str:code>", matching.match_players, name="match"),
    path("cards", member_views.cards, name="cards"),
    path("members", member_views.register, name="members"),
    path("members/<int:member_id>", member_views.member_page, name="member"),
    path("members/<int:member_id>/change", member_views.change_member, name="change"),
]
groups: list[URLPattern | URLResolver] = [
    path("", views.group_list, name="list"),
    path("<int:group_id>/", include(of_a_group)),
    path("join/<slug:key>", member_views.join_by_link, name="join"),
]

urlpatterns = [
    path("groups/", include((groups, "groups"))),
    path("p/<str:key>", member_views.show_pass, name="pass"),
    path("league/<slug:key>", views.published_table, name="league"),
]
