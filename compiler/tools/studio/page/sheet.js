// One thing that is being edited, and how it stands with its file.
//
// Its target is a saved card {kind: "card", file, name, twin}, a card that has never been saved
// {kind: "new", file, id, after, former}, or a whole file {kind: "file", file}.
import { ask, Clash } from "./server.js";

export const keyOf = ({ kind, file, name, twin, id }) => JSON.stringify([kind, id, file, name, twin]);

/** Ids sort in the order in which they were made. */
export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

let queue = Promise.resolve();

/** Files are read and written one request at a time, so that no answer is older than a save. */
export function inTurn(work) {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

/** There is one sheet for a target, so a save or an upload that ends late still finds it. */
export class Sheets {
  #known = new Set();

  /** `drafts` is the store of unsaved text, and `bin` takes any text that would be lost. */
  constructor(drafts, bin) {
    this.drafts = drafts;
    this.bin = bin;
  }

  of(target) {
    const sheet = [...this.#known].findLast(({ key }) => key === keyOf(target)) ?? new Sheet(target, this);
    this.#known.add(sheet);
    sheet.followOtherTabs();
    return sheet;
  }

  get unsaved() {
    return this.drafts.entries().map(([, { target }]) => this.of(target));
  }
}

class Sheet {
  #drafts;
  #bin;
  /** Its draft as this tab last saw or wrote it. */
  #kept = "null";
  /** The text in the file that the edit began from. A new card has none. */
  base = null;
  text = "";
  /** What the file says instead of `base`: text, null if the card is gone, or undefined. */
  theirs = undefined;
  /** Where a spreadsheet has the card. */
  row = null;
  /** The lines of a new card whose values are only stand-ins. */
  placeholders = new Set();

  constructor(target, { drafts, bin }) {
    this.target = target;
    this.#drafts = drafts;
    this.#bin = bin;
  }

  get key() {
    return keyOf(this.target);
  }

  get isFile() {
    return this.target.kind === "file";
  }

  get isDeck() {
    return this.isFile && /\.deck$/i.test(this.target.file);
  }

  get isNew() {
    return this.target.kind === "new";
  }

  get isReadOnly() {
    return !this.isFile && !/\.cards$/i.test(this.target.file);
  }

  get isUnsaved() {
    return this.isNew ? this.#kept !== "null" : this.base !== null && this.text !== this.base;
  }

  /** What the compiler needs to see this text in its set. */
  get asDraft() {
    return { ...this.target, text: this.isReadOnly ? null : this.text };
  }

  /** `base` is given to go back to an earlier state, or to follow a change to the file. */
  edit(text, base = this.base) {
    if (text === this.text && base === this.base) return;
    [this.text, this.base] = [text, base];
    this.#keep(this.isNew || this.isUnsaved ? { target: this.target, base, text } : null);
  }

  /** Every tab shows the same draft. */
  followOtherTabs() {
    const draft = this.#drafts.get(this.key);
    if (JSON.stringify(draft) === this.#kept) return;
    this.#kept = JSON.stringify(draft);
    if (draft) ({ base: this.base, text: this.text, target: this.target } = draft);
    else this.text = this.base ?? "";
  }

  /** Follows the file where that loses nothing, and otherwise notes the clash. */
  sync() {
    return inTurn(async () => {
      if (this.isNew) return;
      const { base } = this;
      const found = await ask(this.isFile ? "open-file" : "open-card", { ...this.target, base });
      this.followOtherTabs();
      // Another tab has saved meanwhile, so the answer may be out of date.
      if (base !== this.base) return;
      this.row = found.row ?? this.row;
      this.theirs = found.text !== null && found.text === base ? undefined : found.text;
      if (typeof this.theirs === "string" && (!this.isUnsaved || this.theirs === this.text)) this.takeTheirs();
    });
  }

  takeTheirs() {
    this.edit(this.theirs, this.theirs);
    this.theirs = undefined;
  }

  /** Makes the next save replace what the other program wrote, or put the card back. */
  overrule() {
    const { target: { file, name }, theirs, text } = this;
    this.theirs = undefined;
    if (theirs === null && !this.isFile) this.#retarget({ kind: "new", file, id: newId(), former: name });
    this.edit(text, this.isNew ? null : theirs ?? "");
  }

  /** Resolves to the server's answer, to null if there was nothing to save, or to undefined for a clash. */
  save() {
    return inTurn(async () => {
      if (!this.isUnsaved && this.theirs === undefined) return null;
      const { target, base, text } = this;
      let saved;
      try {
        const action = { file: "save-file", new: "add-card", card: "save-card" }[target.kind];
        saved = await ask(action, { ...target, base, text, unique: true });
      } catch (error) {
        if (!(error instanceof Clash)) throw error;
        this.theirs = error.theirs;
        return undefined;
      }
      // Whatever was typed in the meantime stays, unsaved.
      const latest = this.text === text ? saved.text : this.text;
      const now = this.isFile ? target : { kind: "card", file: target.file, name: saved.name, twin: saved.twin };
      if (keyOf(now) !== this.key) this.#retarget(now);
      this.theirs = undefined;
      this.edit(latest, saved.text);
      return { ...saved, sent: text };
    });
  }

  /** Drops the draft, and leaves the sheet as if it had never been opened. */
  forget() {
    this.#keep(null);
    [this.base, this.text, this.theirs] = [null, "", undefined];
  }

  #retarget(target) {
    this.forget();
    this.target = target;
  }

  #keep(draft) {
    const stored = this.#drafts.get(this.key);
    // One that this sheet has not seen is another tab's, or that of a card that had this name.
    if (stored && JSON.stringify(stored) !== this.#kept && stored.text !== this.text) this.#bin.keep("replaced", stored);
    if (draft) this.#drafts.set(this.key, draft);
    else this.#drafts.delete(this.key);
    this.#kept = JSON.stringify(draft);
  }
}
