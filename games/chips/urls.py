from django.urls import path

from .views import chips

urlpatterns = [path("chips/", chips, name="chips")]
