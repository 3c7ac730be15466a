from django.urls import path

from . import pages

urlpatterns = [
    path("reports/", pages.own_reports, name="reports"),
    path("r/<str:code>/report", pages.report_page, name="report"),
    path("r/<str:code>/report/", pages.report_page),
]
