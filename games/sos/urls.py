from django.urls import path

from .views import replay

urlpatterns = [path("r/<str:code>/replay/<int:turn>", replay, name="sos-replay")]
