from django.urls import path

from . import views

urlpatterns = [
    path("reports/", views.own_reports, name="reports"),
    path("r/<str:code>/report", views.report_page, name="report"),
    path("r/<str:code>/report/", views.report_page),
    path("r/<str:code>/report/delete", views.delete_report, name="delete-report"),
    path("assignments/<str:code>/report", views.report_page, name="assignment-report"),
]
