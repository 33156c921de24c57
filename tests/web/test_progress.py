"""The publishing page shows that its work goes on."""

from playwright.sync_api import expect

from tests.support.play import Table
from tests.support.stored import stored


def test_a_button_that_publishes_says_so_until_the_next_page_comes(page):
    saved = stored(Table.seated(2))
    page.goto(f"/t/{saved.slug}/console/publishing/")
    page.route("**/console/publishing/", lambda route: route.fulfill(status=204))  # no next page comes
    page.locator("[name=folder]").fill("site")
    page.get_by_role("button", name="Write the pages").click(no_wait_after=True)
    expect(page.get_by_text("Writing the pages…")).to_be_visible()
