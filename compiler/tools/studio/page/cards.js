// Making, copying and deleting cards.
import { blankCard, freeName, nameIn, withoutTests } from "./cardtext.js";
import { openDialog, toast } from "./dialogs.js";
import { $, button, capitalized, el, onPress, rove } from "./dom.js";
import { showFailure } from "./problems.js";
import { sourcesOf } from "./saving.js";
import { ask, Clash } from "./server.js";
import { inTurn, newId } from "./sheet.js";

export class Cards {
  #desk;
  #sheets;
  #onChange;
  listing = null;

  /** `onChange()` follows each change to a file. */
  constructor(desk, sheets, onChange) {
    this.#desk = desk;
    this.#sheets = sheets;
    this.#onChange = onChange;
    onPress($("new-card"), () => this.create());
    onPress($("duplicate"), () => this.duplicate());
    onPress($("delete"), () => this.delete());
  }

  async create() {
    const { types, fileForNewCards } = this.listing;
    if (!types.length) return $("show-problems").click();
    if (!fileForNewCards) return toast("This set is one sheet. Add a row to it and save, and the card appears here.");
    const type = types.length > 1 ? await chooseType(types) : types[0];
    if (!type) return;
    // Many sets keep each type in a file of its own.
    const kin = this.listing.cards.filter((card) => card.type === type.name).map((card) => card.file);
    const open = this.#desk.sheet?.isFile ? undefined : this.#desk.sheet?.target.file;
    const text = blankCard(type, this.#freeName(`New ${type.word}`));
    const sheet = this.#start(text, kin.includes(open) ? open : kin.at(-1) ?? open);
    sheet.placeholders = new Set(text.split("\n").slice(1, -1));
    await this.#desk.open(sheet.target, { isNaming: true });
  }

  async duplicate() {
    const { sheet } = this.#desk;
    const text = withoutTests(sheet.text);
    const name = nameIn(text)?.name;
    if (!name) return toast("Give this card a name first.");
    const copy = await this.copy({ target: sheet.target, text }, `${name} copy`);
    await this.#desk.open(copy.target, { isNaming: true });
  }

  /** The sheet of a new card, with this text under a name like the `wanted` one. */
  async copy({ target, text }, wanted) {
    const name = this.#freeName(wanted, target);
    const copied = await ask("copy-card", { text, name, former: target.former ?? target.name });
    return this.#start(copied.text, target.file, target.name ?? target.after, name);
  }

  async delete() {
    const { sheet } = this.#desk;
    let deleted;
    try {
      deleted = await inTurn(() => !sheet.isNew && ask("delete-card", { ...sheet.target, base: sheet.base }));
    } catch (error) {
      if (!(error instanceof Clash)) return showFailure("This card was not deleted", error);
      toast("Nothing was deleted: another program has just changed this card.");
      return this.#onChange();
    }
    const { target, base, text } = sheet;
    if (deleted) {
      const { breaks, ...deletion } = deleted;
      const tests = withoutTests(base) === base ? "" : ", and the tests under it";
      const broken = breaks.length ? ` That breaks ${sourcesOf(breaks)}.` : "";
      const entry = { deletion, target, text: base, unsaved: sheet.isUnsaved ? text : null };
      this.#sheets.bin.keep("deleted", entry, `Deleted “${target.name}”${tests}.${broken}`);
    } else this.#sheets.bin.keep("discarded", { target, base, text }, "Deleted a card that was never saved.");
    sheet.forget();
    this.#desk.show(sheet);
    this.#onChange().then(() => document.activeElement === document.body && $("undo-delete").focus());
  }

  /** In the `wanted` file if that can be edited, below the card called `after` if there is one. */
  #start(text, wanted = "", after = "", former = "") {
    const file = /\.cards$/i.test(wanted) ? wanted : this.listing.fileForNewCards;
    const sheet = this.#sheets.of({ kind: "new", file, id: newId(), after, former });
    sheet.edit(text);
    return sheet;
  }

  #freeName(name, leaving = null) {
    const drafted = this.#sheets.unsaved.filter(({ target }) => target !== leaving).map(({ text }) => nameIn(text)?.name ?? "");
    return freeName(name, [...this.listing.cards.map((card) => card.name), ...drafted]);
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
