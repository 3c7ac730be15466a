from django.urls import include, path

from . import bank_views, import_views, media_views, question_views, quiz_views, round_views

app_name = "quizzes"

of_a_quiz = [
    path("", quiz_views.quiz_page, name="quiz"),
    path("host", quiz_views.host, name="host"),
    path("duplicate", quiz_views.duplicate, name="duplicate"),
    path("share", quiz_views.share, name="share"),
    path("delete", quiz_views.delete, name="delete"),
    path("export.xlsx", quiz_views.workbook, name="workbook"),
    path("export.zip", quiz_views.archive, name="archive"),
    path("bank", bank_views.browse, name="bank"),
    path("bank/round", bank_views.draw_round, name="draw"),
    path("rounds", round_views.terms, name="rounds"),
    path("print", round_views.paper, name="print"),
    path("preview", question_views.preview, name="preview"),
    path("questions/new", question_views.edit, name="add"),
    path("questions/<int:question_id>", question_views.edit, name="edit"),
    path("questions/<int:question_id>/move", question_views.move, name="move"),
    path("questions/<int:question_id>/duplicate", question_views.duplicate, name="repeat"),
    path("questions/<int:question_id>/delete", question_views.delete, name="remove"),
]

urlpatterns = [
    path("", quiz_views.quiz_list, name="list"),
    path("<int:quiz_id>/", include(of_a_quiz)),
    path("sample", quiz_views.try_the_sample, name="sample"),
    path("template.xlsx", quiz_views.template, name="template"),
    path("import", import_views.offer, name="import"),
    path("import/<int:upload_id>", import_views.preview, name="import-preview"),
    path("import/<int:upload_id>/columns", import_views.read_again, name="import-columns"),
    path("import/<int:upload_id>/<int:index>", import_views.mend, name="import-mend"),
    path("pictures/<slug:picture_id>", media_views.picture, name="picture"),
    path("clips/<slug:clip_id>", media_views.clip, name="clip"),
    path("shared/<slug:key>", quiz_views.shared, name="shared"),
    # These take larger bodies: see UPLOAD_PATHS in the settings.
    path("upload/questions", import_views.upload, name="upload"),
    path("upload/picture", media_views.upload_picture, name="upload-picture"),
    path("upload/clip", media_views.upload_clip, name="upload-clip"),
]
