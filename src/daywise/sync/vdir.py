"""Folders with one file for each event, as khal, vdirsyncer and pimsync keep them."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp

from daywise.errors import Unavailable
from daywise.limits import FILE_BYTES
from daywise.sync.remote import ChangedMeanwhile, Collection, CollectionGone, Item, Listing


class Vdir:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)

    def close(self) -> None:
        """It holds nothing open."""

    def collections(self) -> list[Collection]:
        """The folder itself, or those inside it if it has no events of its own."""
        with _reporting():
            inside = sorted(each for each in self._folder.glob("[!.]*") if each.is_dir())
            folders = inside if inside and not _etags(self._folder) else [self._folder.resolve(strict=True)]
            return [Collection(str(each), _name(each), not os.access(each, os.W_OK)) for each in folders]

    def listing(self, collection: str, known: Mapping[str, str], token: str) -> Listing:
        with _reporting():
            try:
                return Listing(_etags(Path(collection)))
            except FileNotFoundError:
                # An empty root may be a mount point whose disk is away.
                if Path(collection).parent == self._folder and any(self._folder.iterdir()):
                    raise CollectionGone(f"The folder {collection} no longer exists.") from None
                raise

    def fetch(self, collection: str, hrefs: Sequence[str]) -> Iterator[Item]:
        with _reporting():
            for href in hrefs:
                yield _read(Path(collection), href)

    def put(self, collection: str, href: str, text: str, etag: str | None) -> str:
        path = Path(collection, href)
        with _reporting(), _draft(collection, text) as draft:
            _require(path, etag)
            if etag:
                shutil.copymode(path, draft)
            written = _etag(draft.stat())
            draft.replace(path)
            return written

    def delete(self, collection: str, href: str, etag: str) -> None:
        with _reporting():
            _require(Path(collection, href), etag)
            Path(collection, href).unlink()


def _read(folder: Path, href: str) -> Item:
    try:
        with (folder / href).open("rb") as file:
            state = os.fstat(file.fileno())
            return Item(href, _etag(state), file.read() if state.st_size <= FILE_BYTES else b"")
    except FileNotFoundError:
        # Only a file that is missing from its folder was deleted: this raises if the folder went away.
        folder.stat()
        return Item(href, "", None)


@contextmanager
def _draft(folder: str, text: str) -> Iterator[Path]:
    """A hidden file that is written and closed, since Windows neither renames nor removes an open one."""
    descriptor, name = mkstemp(dir=folder, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _name(folder: Path) -> str:
    stated = folder / "displayname"
    return (stated.read_text("utf-8", "replace").strip() if stated.is_file() else "") or folder.name


def _etags(folder: Path) -> dict[str, str]:
    with os.scandir(folder) as entries:
        files = (each for each in entries if each.name.lower().endswith(".ics") and each.name[0] != ".")
        # On Windows an entry's own stat() has no inode, so its version would never match at a write.
        return {each.name: _etag(os.stat(each)) for each in files if each.is_file()}  # noqa: PTH116


def _etag(state: os.stat_result) -> str:
    return f"{state.st_mtime_ns};{state.st_size};{state.st_ino}"


def _require(path: Path, etag: str | None) -> None:
    if (_etag(path.stat()) if path.exists() else None) != etag:
        raise ChangedMeanwhile


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            f"Cannot use {error.filename or 'the folder'}: {error.strerror}. Check it."
        ) from error
