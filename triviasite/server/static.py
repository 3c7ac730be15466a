"""Static files: compressed once, and cached for ever under an address that names their version."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib import admin
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from .middleware import Application


def with_static_files(app: Application) -> Application:
    static = ServeStaticASGI(app, immutable_file_test=f"^{settings.STATIC_URL}")
    for folder in (Path(admin.__file__).parent / "static", _compressed_copy()):
        static.add_files(folder, settings.STATIC_URL)
    return cast(Application, static)


def _compressed_copy() -> Path:
    copy: Path = settings.DATA_DIR / "cache" / f"static-{settings.STATIC_VERSION}"
    if copy.is_dir():
        return copy
    copy.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
        draft = Path(shutil.copytree(settings.STATICFILES_DIRS[0], Path(scratch, "static")))
        compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
        for file in [path for path in draft.rglob("*") if path.is_file()]:
            list(compressor.compress(str(file)))
        with suppress(OSError):  # Another process got there first.
            draft.rename(copy)
    return copy
