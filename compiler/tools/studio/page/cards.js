// Making, copying and deleting cards.
import { blankCard, copyOf, freeName, nameIn, withoutTests } from "./cardtext.js";
import { openDialog, toast } from "./dialogs.js";
import { $, button, capitalized, el, rove } from "./dom.js";
import { showFailure } from "./problems.js";
import { ask, Clash } from "./server.js";
import { newId } from "./sheet.js";

const MOST_DELETIONS = 50;

export class Cards {
  #desk;
  #drafts;
  #deletions;
  #onChange;
  #removeToast = () => {};
  listing = null;

  /** `onChange()` follows each change to a file. */
  constructor(desk, drafts, deletions, onChange) {
    this.#desk = desk;
    this.#drafts = drafts;
    this.#deletions = deletions;
    this.#onChange = onChange;
    $("new-card").onclick = () => this.create();
    $("duplicate").onclick = () => this.duplicate();
    $("delete").onclick = () => this.delete();
    $("undo-delete").onclick = () => this.undoDelete();
    this.#offerUndo();
  }

  async create() {
    const { types, fileForNewCards } = this.listing;
    if (!types.length) return $("show-problems").click();
    if (!fileForNewCards) return toast("This set is one sheet. Add a row to it and save, and the card appears here.");
    const type = types.length > 1 ? await chooseType(types) : types[0];
    if (!type) return;
    // Many sets keep each type in a file of its own.
    const kin = this.listing.cards.filter((card) => card.type === type.name).map((card) => card.file);
    const open = this.#desk.sheet?.target.file;
    this.#start(blankCard(type, this.#freeName(`New ${type.word}`)), kin.includes(open) ? open : kin.at(-1) ?? open);
  }

  duplicate() {
    const { text, target } = this.#desk.sheet;
    const name = nameIn(withoutTests(text))?.name;
    if (name) this.#start(copyOf(text, this.#freeName(`${name} copy`)), target.file, target.name ?? target.after);
    else toast("Give this card a name first.");
  }

  async delete() {
    const { sheet } = this.#desk;
    if (sheet.isNew) return $("discard").click();
    let deletion;
    try {
      deletion = await ask("delete-card", { ...sheet.target, base: sheet.base });
    } catch (error) {
      if (!(error instanceof Clash)) return showFailure("This card was not deleted", error);
      toast("Nothing was deleted: another program has just changed this card.");
      return this.#onChange();
    }
    const { name } = sheet.target;
    this.#deletions.set(newId(), { deletion, name, unsaved: sheet.isUnsaved ? sheet.text : null });
    for (const [key] of this.#deletions.entries().slice(0, -MOST_DELETIONS)) this.#deletions.delete(key);
    sheet.forget();
    this.#desk.close();
    this.#offerUndo();
    const tests = withoutTests(sheet.base) === sheet.base ? "" : ", and the tests under it";
    this.#removeToast();
    this.#removeToast = toast(`Deleted “${name}”${tests}.`, { label: "Undo", run: () => this.undoDelete() });
    await this.#onChange();
    if (document.activeElement === document.body) $("undo-delete").focus();
  }

  async undoDelete() {
    const [key, deleted] = this.#deletions.entries().at(-1) ?? [];
    if (!deleted) return;
    // Taken out first, so that a double click does not put the card back twice.
    this.#deletions.delete(key);
    this.#removeToast();
    try {
      const { name, twin } = await ask("restore-card", deleted.deletion);
      await this.#desk.open({ kind: "card", file: deleted.deletion.file, name, twin }, { unsaved: deleted.unsaved });
      this.#onChange();
    } catch (error) {
      this.#deletions.set(key, deleted);
      showFailure("This card could not be put back", error);
    }
    this.#offerUndo();
  }

  /** In the `wanted` file if that can be edited, below the card called `after` if there is one. */
  #start(text, wanted = "", after = "") {
    const file = /\.cards$/i.test(wanted) ? wanted : this.listing.fileForNewCards;
    this.#desk.open({ kind: "new", file, id: newId(), after }, { unsaved: text });
  }

  #freeName(name) {
    const drafted = this.#drafts.entries().map(([, { text }]) => nameIn(text)?.name ?? "");
    return freeName(name, [...this.listing.cards.map((card) => card.name), ...drafted]);
  }

  #offerUndo() {
    const [, last] = this.#deletions.entries().at(-1) ?? [];
    $("undo-delete").hidden = !last;
    $("undo-delete").textContent = last ? `Bring back “${last.name}”` : "";
  }
}

function chooseType(types) {
  const buttons = types.map((type) => button(capitalized(type.word), () => close(type), "choice"));
  buttons[0].autofocus = true;
  const list = el("div", { className: "list" }, buttons);
  rove(list, "button");
  const { answer, close } = openDialog("What kind of card?", list, { Cancel: undefined });
  return answer;
}
