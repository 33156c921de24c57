"""Committing a site to its folder on a repository's pages branch, and pushing that."""

import ssl
import stat
from base64 import b64encode
from time import time
from typing import Any, cast
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

import truststore
import urllib3
from dulwich.client import GitClient, LocalGitClient, Urllib3HttpGitClient, default_urllib3_manager
from dulwich.errors import NotGitRepository, NotTreeError
from dulwich.object_store import commit_tree_changes
from dulwich.objects import Blob, Commit, ObjectID, Tree
from dulwich.refs import Ref
from dulwich.repo import MemoryRepo

from middleground.app.publishing.site import Site, changes_for
from middleground.engine.errors import Conflict, Refusal

BRANCH = Ref(b"refs/heads/gh-pages")
AUTHOR = b"Middleground <middleground@example.invalid>"
USER = "x-access-token"  # hosts go by the token, but want some name with it
TRIES = 4
SECONDS = 60
LONGEST_CAUSE = 400

_FILE = stat.S_IFREG | 0o644


class PushFailed(Refusal):
    """The host couldn't be reached, or wouldn't take the pages."""


def push_site(site: Site, url: str, token: str) -> bool:
    """Gives whether there was anything to push. No error that leaves here holds the token."""
    try:
        return _push(site, url, token)
    except Refusal as refusal:
        cause = refusal.message
    except NotGitRepository:
        cause = "There is no repository at that address."
    except Exception as error:  # dulwich has no one class for a reply that makes no sense
        cause = f"The exchange with the repository broke off ({str(error) or type(error).__name__})."
    if token:  # a host may repeat what it was sent
        cause = cause.replace(b64encode(f"{USER}:{token}".encode()).decode(), "…").replace(token, "…")
    raise PushFailed(" ".join(cause.split())[:LONGEST_CAUSE])


def _push(site: Site, url: str, token: str) -> bool:
    declined, tried = "", []
    for _ in range(TRIES):
        client, path = _client(url, token)
        repo = MemoryRepo()
        head = _fetch(client, path, repo)
        if head in tried:  # so it was not for having moved that the branch refused the commit
            raise PushFailed(f"The host declined the pages: {declined}")
        tried.append(head)
        commit = _commit(repo, head, site)
        if commit is None:
            return False
        declined = _send(client, path, repo, head, commit)
        if not declined:
            return True
    raise PushFailed("Someone else keeps pushing to the gh-pages branch. Try again in a minute.")


def _fetch(client: GitClient, path: str, repo: MemoryRepo) -> ObjectID | None:
    """The branch's last commit, without its history."""

    def wanted(refs: Any, depth: int | None = None) -> list[ObjectID]:
        return [refs[BRANCH]] if BRANCH in refs else []

    return client.fetch(path, repo, wanted, depth=1, ref_prefix=[BRANCH]).refs.get(BRANCH)


def _commit(repo: MemoryRepo, head: ObjectID | None, site: Site) -> ObjectID | None:
    tree = cast(Tree, repo[cast(Commit, repo[head]).tree]) if head else Tree()

    def read(name: str) -> bytes | None:
        try:
            return repo[tree.lookup_path(repo.__getitem__, f"{site.slug}/{name}".encode())[1]].as_raw_string()
        except KeyError:
            return None
        except NotTreeError:
            raise Conflict(f"Someone else's file on the branch is in the way of {site.slug}/{name}.") from None

    changes = {f"{site.slug}/{name}": data for name, data in changes_for(site, read).items()}
    if not changes:
        return None
    if not head:  # GitHub then serves the files as they are. On others' branch it could break their site.
        changes[".nojekyll"] = b""
    entries: list[tuple[bytes, int | None, ObjectID | None]] = []
    for name, data in changes.items():
        if data is None:
            entries.append((name.encode(), None, None))
        else:
            repo.object_store.add_object(blob := Blob.from_string(data))
            entries.append((name.encode(), _FILE, blob.id))
    commit = Commit()
    commit.tree = commit_tree_changes(repo.object_store, tree, entries)
    commit.parents = [head] if head else []
    commit.author = commit.committer = AUTHOR
    commit.author_time = commit.commit_time = int(time())
    commit.author_timezone = commit.commit_timezone = 0
    commit.message = f"Publish {site.slug}\n".encode()
    repo.object_store.add_object(commit)
    return commit.id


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
    connections: Any = _Connections(url, bool(token))
    return Urllib3HttpGitClient(
        url, pool_manager=connections, username=USER if token else None, password=token
    ), parts.path


class _Connections:
    """What dulwich makes its requests through. It follows no redirect, and puts a host's refusal into words."""

    def __init__(self, url: str, has_token: bool) -> None:
        self.pool = cast(urllib3.PoolManager, default_urllib3_manager(None, base_url=url, timeout=SECONDS))
        self.pool.connection_pool_kw["ssl_context"] = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.headers = self.pool.headers
        self.has_token = has_token

    def request(self, method: str, url: str, **options: Any) -> urllib3.BaseHTTPResponse:
        try:
            response = self.pool.request(method, url, redirect=False, retries=False, **options)
        except urllib3.exceptions.HTTPError as error:
            cause = str(error).rpartition("] ")[2]  # without the system's error number
            raise PushFailed(f"{urlsplit(url).hostname} can't be reached ({cause}).") from None
        if response.status == 200:
            return response
        response.close()
        if target := response.get_redirect_location():
            parts = urlsplit(urljoin(url, target))
            place = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.removesuffix('/info/refs')}"
            raise PushFailed(
                f"The host points to {place} instead. If the repository has moved there, give that address."
            )
        if response.status in (401, 403) and not self.has_token:
            raise PushFailed("The host wants a token, and none was given for this repository.")
        causes = {
            401: "The host refused the token. It may be mistyped, or have expired: make a new one.",
            403: "The host doesn't let this token write to the repository. Give it that permission, or make a new one.",
            404: "There is no repository at that address, or the token isn't allowed to see it.",
        }
        raise PushFailed(causes.get(response.status, f"The host answered with error {response.status}."))
