// Saving a sheet, settling its clash with another program, and taking either back.
import { nameIn } from "./cardtext.js";
import { askAboutClash } from "./clash.js";
import { toast } from "./dialogs.js";
import { listed } from "./dom.js";
import { showFailure } from "./problems.js";
import { ask } from "./server.js";
import { inTurn } from "./sheet.js";

const written = (text) => text.split("\n").filter((line) => line.trim()).length;

/** What a list of mentions comes from: "the deck Giants and the card Brie". */
export const sourcesOf = (mentions) => listed(mentions.map(({ source }) => source));

export class Saver {
  #sheets;
  #hooks;

  /**
   * `hooks.onChange(sheet)` follows a change to a sheet, and `hooks.onSave(sheet)` one to its file.
   * `hooks.open(target)` shows a sheet, and `hooks.copy(sheet, name)` gives a new card's sheet.
   */
  constructor(sheets, hooks) {
    this.#sheets = sheets;
    this.#hooks = hooks;
  }

  /** Resolves to whether nothing is left unsaved. */
  async save(sheet) {
    let saved;
    try {
      saved = await sheet.save();
    } catch (error) {
      showFailure("This was not saved", error);
      return false;
    }
    if (saved) this.#tellOf(saved, sheet.target);
    this.#hooks.onChange(sheet);
    if (saved) this.#hooks.onSave(sheet);
    return saved === undefined ? this.settle(sheet) : true;
  }

  async settle(sheet) {
    if (document.querySelector("dialog")) return false;
    const { theirs, target } = sheet;
    const { choice, merged } = await askAboutClash(sheet);
    if (!choice) return false;
    // The file may have changed yet again while the question stood.
    if (sheet.theirs !== theirs) return this.save(sheet);
    if (choice === "mine") return this.insist(sheet);
    if (choice === "theirs") this.discard(sheet);
    else if (sheet.isFile) {
      sheet.takeTheirs();
      sheet.edit(merged);
      this.#hooks.onChange(sheet);
      toast("The editor has the lines of both. Look them over, and save.");
      return false;
    } else {
      const name = nameIn(sheet.text)?.name ?? target.name;
      const copy = await this.#hooks.copy(sheet, name === target.name ? `${name} mine` : name);
      sheet.takeTheirs();
      await this.#hooks.open(copy.target);
      return this.save(copy);
    }
    return true;
  }

  /** Saves over the other program's version, which goes to the bin. */
  async insist(sheet) {
    const { target, base, text, theirs } = sheet;
    if (theirs) this.#sheets.bin.keep("overwritten", { target, base, text, theirs }, "Yours replaces the other version.");
    sheet.overrule();
    return this.save(sheet);
  }

  discard(sheet) {
    const { target, base, text } = sheet;
    this.#sheets.bin.keep("discarded", { target, base, text }, "Your changes were discarded.");
    if (sheet.isNew || sheet.theirs === null) sheet.forget();
    else if (sheet.theirs === undefined) sheet.edit(base);
    else sheet.takeTheirs();
    this.#hooks.onChange(sheet);
  }

  /** Puts back an entry of the bin. Whatever that displaces goes to the bin in its turn. */
  async restore({ target, base, text, theirs, deletion, unsaved }) {
    if (deletion) {
      const card = await inTurn(() => ask("restore-card", deletion));
      target = { kind: "card", file: deletion.file, name: card.name, twin: card.twin };
      [base, text] = [card.text, unsaved ?? card.text];
    }
    const sheet = this.#sheets.of(target);
    await sheet.sync();
    const displaced = sheet.isUnsaved || theirs ? sheet.text : "";
    if (displaced && displaced !== text) this.#sheets.bin.keep("replaced", { target, base: sheet.base, text: displaced });
    if (theirs) {
      sheet.edit(theirs);
      if (sheet.theirs === null) sheet.overrule();
      if ((await sheet.save()) === undefined) return this.#hooks.open(sheet.target);
    }
    sheet.edit(text, base);
    await this.#hooks.open(sheet.target);
    this.#hooks.onSave(sheet);
  }

  #tellOf({ text, sent, followed = [], left = [] }, { file }) {
    if (written(text) < written(sent)) {
      const run = () => this.#hooks.open({ kind: "file", file });
      toast(`Saved. The lines that are not part of this card are beside it in ${file}.`, { label: "Show", run });
    }
    if (followed.length) toast(`The new name is also in ${sourcesOf(followed)}.`);
    if (left.length) toast(`Change the old name yourself in ${sourcesOf(left)} (${listed(left.map((each) => each.file))}).`, null, true);
    // Or else the studio's own change would clash with them.
    for (const sheet of followed.length ? this.#sheets.unsaved : []) {
      const own = followed.filter((each) => each.file === sheet.target.file);
      if (!sheet.isNew) sheet.edit(renamed(sheet.text, own), renamed(sheet.base, own));
    }
  }
}

function renamed(text, mentions) {
  return text.split("\n").map((line) => {
    const here = new Map(mentions.filter((each) => each.line === line).map((each) => [each.start, each]));
    const characters = [...line];
    for (const { start, length, to } of [...here.values()].sort((a, b) => b.start - a.start)) characters.splice(start, length, to);
    return characters.join("");
  }).join("\n");
}
