// Public pages are the same for everybody, so it is the browser's tab that remembers the way back to a private page.

const tabs = document.querySelector("[data-tournament]");
const ownPageKey = `own-page:${tabs.dataset.tournament}`;

if (document.getElementById("own-page")) {
  sessionStorage.setItem(ownPageKey, location.pathname);
} else if (sessionStorage.getItem(ownPageKey)) {
  tabs.prepend(
    Object.assign(document.createElement("a"), { href: sessionStorage.getItem(ownPageKey), textContent: "Your page" }),
  );
}
