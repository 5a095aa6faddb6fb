"""What a designer does on the studio's page."""

from playwright.sync_api import expect
from tools.studio.serving import edit_elsewhere


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def editor(page):
    return page.get_by_role("textbox", name="Card text")


def tiles(page):
    return page.locator(".tile .name")


def open_card(page, name):
    page.locator(".tile").get_by_text(name, exact=True).click()
    expect(page.get_by_role("img", name=f"The card {name}")).to_be_visible()
    expect(editor(page)).to_be_focused()


def add_line(page, line):
    page.keyboard.press("Enter")
    page.keyboard.type(line)


def save(page):
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator("#save-state")).to_have_text("Saved")


def start_a_clash(page, old="level: 5", new="level: 6"):
    open_card(page, "Gouda")
    add_line(page, "rarity: mine")
    edit_elsewhere(old, new)
    expect(page.locator("#notice")).to_contain_text("Another program")


def open_file(page, file):
    button(page, "Decks and files").click()
    button(page, file).click()
    expect(page.locator("#desk-title")).to_have_text(f"All of {file}")
    expect(editor(page)).to_be_focused()


def hold(page, route):
    """Keeps the answers to these requests back. Gives the function that lets them through."""
    page.evaluate(
        """(route) => {
            const [real, { promise, resolve }] = [fetch, Promise.withResolvers()];
            window.release = resolve;
            window.fetch = async (address, how) => {
                const response = await real(address, how);
                if (address.includes(route)) await promise;
                return response;
            };
        }""",
        route,
    )
    return lambda: page.evaluate("release()")


def give_file(page, event, name, data):
    """Drops or pastes a file on the editor."""
    editor(page).evaluate(
        """(target, [event, name, bytes]) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], name));
            const given = new Event(event, {bubbles: true, cancelable: true});
            target.dispatchEvent(Object.assign(given, {dataTransfer: files, clipboardData: files}));
        }""",
        [event, name, list(data)],
    )
