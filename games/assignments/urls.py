from django.urls import include, path

from . import learner_views, teacher_views

for_teachers = [
    path("", teacher_views.assignment_list, name="list"),
    path("new", teacher_views.set_assignment, name="new"),
    path("<str:code>/", teacher_views.progress, name="progress"),
    path("<str:code>/questions/<int:number>", teacher_views.correct_key, name="key"),
    path("<str:code>/delete", teacher_views.delete, name="delete"),
]

urlpatterns = [
    path("a/<str:code>", learner_views.assignment_page, name="assignment"),
    path("a/<str:code>/retry", learner_views.retry_mistakes, name="retry"),
    path("assignments/", include((for_teachers, "assignments"))),
]
