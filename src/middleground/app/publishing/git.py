"""Committing a site to its folder on a repository's pages branch, and pushing that."""

import stat
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import fsdecode
from pathlib import Path
from time import sleep, time
from typing import Any, cast
from urllib.parse import urlsplit
from urllib.request import url2pathname

from dulwich.client import GitClient, LocalGitClient, Urllib3HttpGitClient
from dulwich.errors import NotGitRepository, NotTreeError
from dulwich.file import FileLocked
from dulwich.object_store import commit_tree_changes
from dulwich.objects import Blob, Commit, ObjectID, SubmoduleEncountered, Tree
from dulwich.refs import Ref
from dulwich.repo import MemoryRepo
from urllib3.exceptions import HTTPError

from middleground.app.publishing.connections import Connections, PushFailed, network_words
from middleground.app.publishing.front_page import FRONT_PAGE, NO_JEKYLL, front_page
from middleground.app.publishing.histories import AnotherHistory
from middleground.app.publishing.site import Changes, Read, Site, changes_for
from middleground.engine.errors import Conflict, Refusal

BRANCH = Ref(b"refs/heads/gh-pages")
AUTHOR = b"Middleground <middleground@example.invalid>"
USER = "x-access-token"  # hosts go by the token, but want some name with it
TRIES = 4
LOCK_SECONDS = 5  # git holds a branch's lock for an instant, so an older one was left by a program that was killed
LONGEST_CAUSE = 400

_FILE = stat.S_IFREG | 0o644


class Branch:
    """The pages branch as it was when it was fetched, seen from one tournament's folder."""

    def __init__(self, url: str, folder: str, token: str) -> None:
        self._url, self._folder, self._token = url, folder, token
        with _explained(url, token):
            self._fetch()

    def read(self, name: str) -> bytes | None:
        with _explained(self._url, self._token):
            return _reader(self._repo, _tree(self._repo, self._head), self._folder)(name)

    def push(self, site: Site) -> bool:
        """Gives whether there was anything to push. If the branch has moved, it is fetched again."""
        with _explained(self._url, self._token):
            for _ in range(TRIES):
                commit = _commit(self._repo, self._head, site, self._folder)
                if commit is None:
                    return False
                try:
                    declined = _send(*_client(self._url, self._token), self._repo, self._head, commit)
                except FileLocked as locked:
                    _outwait(Path(fsdecode(locked.lockfilename)))
                    self._fetch()
                    continue
                if not declined:
                    return True
                tried = self._head
                self._fetch()
                if self._head == tried:  # so it was not for having moved that the branch refused the commit
                    raise PushFailed(f"The host declined the pages: {declined}")
            raise PushFailed("Someone else keeps pushing to the gh-pages branch. Try again in a minute.")

    def _fetch(self) -> None:
        self._repo = MemoryRepo()
        self._head = _fetch(*_client(self._url, self._token), self._repo)


@contextmanager
def _explained(url: str, token: str) -> Iterator[None]:
    """Puts any failure into words, which never hold the token."""
    try:
        yield
    except AnotherHistory:
        raise
    except Exception as error:
        cause = _cause(error, url)
        if token:  # a host may repeat what it was sent
            cause = cause.replace(b64encode(f"{USER}:{token}".encode()).decode(), "…").replace(token, "…")
        raise PushFailed(" ".join(cause.split())[:LONGEST_CAUSE]) from None


def _cause(error: BaseException, url: str) -> str:
    match error:
        case Refusal():
            return error.message
        case NotGitRepository():
            return "There is no repository at that address."
        case HTTPError():
            return network_words(error, url)
        case OSError() if error.strerror:
            return f"The repository can't be read or written: {error.strerror}."
    if error.__cause__:  # dulwich wraps what it meets
        return _cause(error.__cause__, url)
    return "What came back is not what a git repository gives. Check the address, or try again later."


def _outwait(lock: Path) -> None:
    """Wait for a lock in a repository on this computer, and remove it if nobody is at work behind it."""
    with suppress(FileNotFoundError):
        taken = lock.stat().st_mtime
        age = max(0.0, time() - taken)
        sleep(max(0.0, LOCK_SECONDS - age))
        if lock.stat().st_mtime == taken:
            lock.unlink()


def _fetch(client: GitClient, path: str, repo: MemoryRepo) -> ObjectID | None:
    """The branch's last commit, without its history."""

    def wanted(refs: Any, depth: int | None = None) -> list[ObjectID]:
        return [refs[BRANCH]] if BRANCH in refs else []

    return client.fetch(path, repo, wanted, depth=1, ref_prefix=[BRANCH]).refs.get(BRANCH)


def _tree(repo: MemoryRepo, head: ObjectID | None) -> Tree:
    return cast(Tree, repo[cast(Commit, repo[head]).tree]) if head else Tree()


def _reader(repo: MemoryRepo, tree: Tree, folder: str) -> Read:
    def read(name: str) -> bytes | None:
        try:
            return repo[tree.lookup_path(repo.__getitem__, f"{folder}/{name}".encode())[1]].as_raw_string()
        except KeyError:
            return None
        except NotTreeError:
            raise Conflict(f"Someone else's file on the branch is in the way of {folder}/{name}.") from None

    return read


def _commit(repo: MemoryRepo, head: ObjectID | None, site: Site, folder: str) -> ObjectID | None:
    tree = _tree(repo, head)
    changes = {f"{folder}/{name}": data for name, data in changes_for(site, _reader(repo, tree, folder)).items()}
    if not head:  # GitHub then serves the files as they are. On others' branch it could break their site.
        changes[NO_JEKYLL] = b""
    before = tree.id
    tree = _with_front_page(repo, _changed(repo, tree, changes))
    if tree.id == before:
        return None
    commit = Commit()
    commit.tree = tree.id
    commit.parents = [head] if head else []
    commit.author = commit.committer = AUTHOR
    commit.author_time = commit.commit_time = int(time())
    commit.author_timezone = commit.commit_timezone = 0
    commit.message = f"Publish {folder}\n".encode()
    repo.object_store.add_object(commit)
    return commit.id


def _changed(repo: MemoryRepo, tree: Tree, changes: Changes) -> Tree:
    entries: list[tuple[bytes, int | None, ObjectID | None]] = []
    for name, data in changes.items():
        if data is None:
            entries.append((name.encode(), None, None))
        else:
            blob = Blob.from_string(data)
            repo.object_store.add_object(blob)
            entries.append((name.encode(), _FILE, blob.id))
    return cast(Tree, repo[commit_tree_changes(repo.object_store, tree, entries)])


def _with_front_page(repo: MemoryRepo, tree: Tree) -> Tree:
    def read(path: str) -> bytes | None:
        try:
            return repo[tree.lookup_path(repo.__getitem__, path.encode())[1]].as_raw_string()
        except (KeyError, NotTreeError, SubmoduleEncountered):  # the root may hold anything
            return None

    page = front_page([name.decode(errors="replace") for name in tree], read)
    return _changed(repo, tree, {FRONT_PAGE: page}) if page else tree


def _send(client: GitClient, path: str, repo: MemoryRepo, head: ObjectID | None, commit: ObjectID) -> str:
    """Gives why the commit was not taken, if it wasn't."""

    def moved_on(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
        # dulwich would replace whatever is there, which is a forced push.
        return {BRANCH: commit} if refs.get(BRANCH) == head else {}

    result = client.send_pack(path, moved_on, repo.generate_pack_data)  # type: ignore[arg-type]
    if result.refs.get(BRANCH) != commit:
        return "the branch had moved."
    return (result.ref_status or {}).get(BRANCH) or ""


def _client(url: str, token: str) -> tuple[GitClient, str]:
    parts = urlsplit(url)
    if parts.scheme == "file":
        return LocalGitClient(), url2pathname(parts.path)
    connections: Any = Connections(url, bool(token))
    return Urllib3HttpGitClient(
        url, pool_manager=connections, username=USER if token else None, password=token
    ), parts.path
