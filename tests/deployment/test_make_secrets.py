from io import StringIO

from django.core.management import call_command


def test_it_makes_its_folder_and_keeps_the_first_password(tmp_path):
    folder = tmp_path / "new" / "secrets"
    call_command("make_secrets", folder, stdout=StringIO())
    password = (folder / "postgres_password").read_text()
    call_command("make_secrets", folder, stdout=StringIO())
    assert (folder / "postgres_password").read_text() == password
    assert (folder / "pgpass").read_text() == f"*:*:*:*:{password}\n"
