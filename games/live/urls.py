from django.urls import path

from . import front_page, hand_over, projector, room_page

urlpatterns = [
    path("", front_page.front_page, name="home"),
    path("join", front_page.join_by_code, name="join"),
    path("play", front_page.play_now, name="play"),
    path("hand-over", hand_over.hand_over, name="hand-over"),
    path("r/<str:code>", room_page.room_page, name="room"),
    path("r/<str:code>/", room_page.room_page),
    path("r/<str:code>/qr.svg", room_page.qr_code, name="room-qr"),
    path("r/<str:code>/screen", projector.projector, name="projector"),
]
