import os
from contextlib import suppress
from io import BytesIO

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from accounts.models import User
from accounts.signals import account_deleted
from games.quizzes import clips, formats, importing
from games.quizzes.clip_formats import blank_tags
from games.quizzes.models import ClipFile
from games.quizzes.retention import sweep
from tests.trivia.quizzes import CLOUD, MATCH, OPEN, SLIDE, TUNE, create_quiz

from .support import AS_SCRIPT, CLIPS, picture, sound

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path / "clips"


@pytest.fixture
def quiz(ann):
    pictured = replace(TUNE, clip=None, pictures=("p", ""))
    items = [TUNE, pictured, MATCH, CLOUD, OPEN, SLIDE]
    return create_quiz(ann, "Disco", items, {"p": picture()}, {"tune": sound()})


def upload(client, data):
    file = SimpleUploadedFile("Waterloo.mp3", data)
    return client.post("/quizzes/upload/clip", {"file": file}, headers=AS_SCRIPT).json()


@async_to_sync
async def body_of(response):
    return b"".join([chunk async for chunk in response.streaming_content])


@pytest.mark.parametrize("path", CLIPS, ids=lambda path: path.name)
def test_no_name_or_tag_of_a_clip_is_kept(client, path):
    assert b"Waterloo" in path.read_bytes()
    response = client.get(f"/quizzes/clips/{upload(client, path.read_bytes())['clip']}")
    assert b"Waterloo" not in body_of(response) + response.serialize_headers()
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Content-Type"].startswith("video/" if "film" in path.name else "audio/")


@pytest.mark.once
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(CLIPS), st.integers(0, 600), st.binary(max_size=8), st.integers(0, 9_000))
def test_damage_is_at_worst_a_refusal_and_never_grows_a_file(path, at, scribble, length):
    data = path.read_bytes()
    file = BytesIO(damaged := (data[:at] + scribble + data[at + len(scribble) :])[:length])
    with suppress(ValueError):
        blank_tags(file)
        assert len(file.getvalue()) <= len(damaged)


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("bytes=0-1", 206, slice(0, 2)),
        ("bytes=100-", 206, slice(100, None)),
        ("bytes=-10", 206, slice(-10, None)),
        ("bytes=70000-9999999", 206, slice(70_000, None)),
        ("lines=1-2", 200, slice(None)),
    ],
)
def test_a_range_is_honoured(client, asked, status, part):
    address = f"/quizzes/clips/{upload(client, sound(20))['clip']}"
    response = client.get(address, headers={"Range": asked, "Accept-Encoding": "gzip"})
    assert (response.status_code, body_of(response)) == (status, sound(20)[part])
    assert client.get(address, headers={"Range": "bytes=9999999-"}).status_code == 416


def test_a_refused_clip_is_explained_and_leaves_nothing(client, settings, folder):
    assert "not an MP3" in upload(client, b"<html>")["message"]
    settings.MAX_CLIP_BYTES = settings.MAX_OWNER_PICTURE_BYTES = 10_000
    assert "larger than the limit" in upload(client, sound(2))["message"]
    assert upload(client, sound()) == upload(client, sound())
    assert "can take at most" in upload(client, sound(0.5))["message"]
    assert len(os.listdir(folder)) == ClipFile.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_clip_goes_a_week_after_its_last_question_as_does_a_stray_file(quiz, clock, folder):
    (folder / "stray").write_bytes(b"Its process died before it had a row.")
    os.utime(folder / "stray", (0, 0))
    for days, count in [(30, 1), (8, 0)]:
        sweep()
        clock.advance(days * DAY)
        sweep()
        assert len(os.listdir(folder)) == ClipFile.objects.count() == count
        quiz.questions.all().delete()


@pytest.mark.django_db(transaction=True)
def test_deleting_an_account_deletes_its_clips(quiz, ann, folder):
    account_deleted.send(User, user=ann)
    assert not os.listdir(folder)


def test_a_workbook_carries_the_new_kinds():
    items = [MATCH, CLOUD, OPEN, SLIDE, replace(SLIDE, text="$x$", rich=False)]
    assert formats.read(formats.workbook("T", items)).items == items


def test_a_colleague_copies_a_shared_quiz_whole_until_sharing_stops(client, quiz, ann, bob):
    client.post(f"/quizzes/{quiz.pk}/share")
    link = client.get(quiz.get_absolute_url()).context["share_link"]
    client.force_login(bob)
    assert "Waterloo" not in client.get(link).text
    client.post(link)
    copy = bob.quizzes.get()
    ids = {"p": bob.pictures.get().pk, "tune": bob.clips.get().pk}
    assert copy.items()[:2] == [
        TUNE.with_files(ids),
        replace(TUNE, clip=None, pictures=(ids["p"], "")),
    ]
    assert copy.items()[2:] == quiz.items()[2:]
    assert body_of(client.get(f"/quizzes/clips/{ids['tune']}")) == sound()
    assert client.get(f"/quizzes/clips/{ann.clips.get().pk}").status_code == 404

    client.force_login(ann)
    client.post(f"/quizzes/{quiz.pk}/share", {"stop": ""})
    assert client.post(link).status_code == 404


def test_an_archive_whose_clip_is_damaged_keeps_the_question(ann):
    reading = formats.read(formats.archive("T", [TUNE], {"tune": b"scribble"}))
    importing.prepare_for_owner(reading, ann)
    assert reading.items == [replace(TUNE, clip=None)]
    assert "was left out" in reading.notes[0].text


def test_a_clip_cut_off_on_its_way_leaves_nothing(ann, folder):
    def chunks():
        yield sound()
        raise ConnectionError

    with pytest.raises(ConnectionError):
        clips.store(ann, chunks())
    assert not folder.exists()
