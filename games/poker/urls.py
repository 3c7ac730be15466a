from django.urls import path

from . import views

urlpatterns = [
    path("poker/hands/", views.hands, name="poker-hands"),
    path("poker/hands.phhs", views.download_all, name="poker-hands-phhs"),
    path("poker/hands/<int:pk>", views.hand, name="poker-hand"),
    path("poker/hands/<int:pk>.phh", views.download, name="poker-hand-phh"),
]
