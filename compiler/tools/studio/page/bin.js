// Text that was deleted, discarded or overwritten, until it is brought back.
import { nameOf } from "./cardtext.js";
import { openDialog, toast } from "./dialogs.js";
import { $, button, el, onPress } from "./dom.js";
import { showFailure } from "./problems.js";
import { newId } from "./sheet.js";

const MOST_ENTRIES = 50;
const REASONS = {
  deleted: "Deleted",
  discarded: "Discarded, never saved",
  replaced: "Replaced, never saved",
  overwritten: "Another program’s version, overwritten",
};

export class Bin {
  #store;
  #restore;
  #removeToast = () => {};

  /** `restore(entry)` puts one back. */
  constructor(store, restore) {
    this.#store = store;
    this.#restore = restore;
    onPress($("undo-delete"), () => this.bringBack());
    onPress($("show-bin"), () => this.#list());
    addEventListener("storage", () => this.#draw());
    this.#draw();
  }

  /** An entry is a draft, with `theirs` or `deletion` if the file lost text. A `message` offers Undo. */
  keep(why, entry, message = "") {
    const key = newId();
    this.#store.set(key, { why, name: nameOf(entry), ...entry });
    for (const [old] of this.#store.entries().slice(0, -MOST_ENTRIES)) this.#store.delete(old);
    this.#draw();
    if (!message) return;
    this.#removeToast();
    this.#removeToast = toast(message, { label: "Undo", run: () => this.bringBack(key) });
  }

  async bringBack(key = this.#store.entries().at(-1)?.[0]) {
    const entry = key && this.#store.get(key);
    if (!entry) return;
    // Taken out first, so that it cannot be put back twice.
    this.#store.delete(key);
    this.#removeToast();
    try {
      await this.#restore(entry);
    } catch (error) {
      this.#store.set(key, entry);
      showFailure("This could not be put back", error);
    }
    this.#draw();
  }

  #list() {
    const items = this.#store.entries().reverse().map(([key, { why = "deleted", name, text, theirs, deletion }]) => el(
      "li",
      {},
      el("details", {}, el("summary", {}, el("strong", {}, name), " ", el("span", { className: "soft" }, REASONS[why])),
        el("pre", {}, deletion?.cut.trim() ?? theirs ?? text)),
      button("Bring back", () => close(key)),
    ));
    const { answer, close } = openDialog("Removed text", el("ul", { className: "bin" }, items), undefined, "wide");
    answer.then((key) => key && this.bringBack(key));
  }

  #draw() {
    const entries = this.#store.entries();
    $("undo-delete").hidden = $("show-bin").hidden = !entries.length;
    $("undo-delete").textContent = entries.length ? `Bring back “${entries.at(-1)[1].name}”` : "";
  }
}
