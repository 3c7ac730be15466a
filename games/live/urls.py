from django.urls import path

from . import front_page, views

urlpatterns = [
    path("", front_page.front_page, name="home"),
    path("host", front_page.host_page, name="host"),
    path("join", front_page.join_by_code, name="join"),
    path("play", front_page.play_now, name="play"),
    path("hand-over", front_page.hand_over, name="hand-over"),
    path("r/<str:code>", views.room_page, name="room"),
    path("r/<str:code>/", views.room_page),
    path("r/<str:code>/qr.svg", views.qr_code, name="room-qr"),
    path("r/<str:code>/cohost", views.cohost_invitation, name="cohost"),
    path("r/<str:code>/invite", views.cohost_link, name="cohost-link"),
    path("r/<str:code>/screen", views.projector, name="projector"),
]
