// One thing that is being edited, and how it stands with its file.
//
// Its target is a saved card {kind: "card", file, name, twin}, a card that has never been saved
// {kind: "new", file, id, after}, or a whole file {kind: "file", file}.
import { ask, Clash } from "./server.js";

export const keyOf = ({ kind, file, name, twin, id }) => JSON.stringify([kind, id, file, name, twin]);

export class Sheet {
  #drafts;
  #saves = 0;
  /** If not, a draft under its key is another tab's. */
  #hasDraft = false;
  /** The text in the file that the edit began from. A new card has none. */
  base = null;
  text = "";
  /** What the file says instead of `base`: text, null if the card is gone, or undefined. */
  theirs = undefined;
  /** Where a spreadsheet has the card. */
  row = null;
  isSaving = false;

  constructor(target, drafts) {
    this.target = target;
    this.#drafts = drafts;
    const draft = drafts.get(this.key);
    this.#hasDraft = Boolean(draft);
    if (draft) ({ base: this.base, text: this.text, target: this.target } = draft);
  }

  get key() {
    return keyOf(this.target);
  }

  get isFile() {
    return this.target.kind === "file";
  }

  get isNew() {
    return this.target.kind === "new";
  }

  get isReadOnly() {
    return !this.isFile && !/\.cards$/i.test(this.target.file);
  }

  get isUnsaved() {
    return this.isNew || (this.base !== null && this.text !== this.base);
  }

  /** What the compiler needs to see this text in its set. */
  get asDraft() {
    return { ...this.target, text: this.isReadOnly ? null : this.text };
  }

  edit(text) {
    this.text = text;
    if (!this.isUnsaved) return this.forget();
    this.#drafts.set(this.key, { target: this.target, base: this.base, text });
    this.#hasDraft = true;
  }

  /** Follows the file where that loses nothing, and otherwise notes the clash. */
  async sync() {
    if (this.isNew || this.isSaving) return;
    const saves = this.#saves;
    const found = await ask(this.isFile ? "open-file" : "open-card", { ...this.target, base: this.base });
    // An answer from before a save would look like another program's change.
    if (saves !== this.#saves) return;
    this.row = found.row ?? this.row;
    this.theirs = found.text !== null && found.text === this.base ? undefined : found.text;
    if (typeof this.theirs === "string" && (!this.isUnsaved || this.theirs === this.text)) this.takeTheirs();
  }

  takeTheirs() {
    [this.base, this.theirs] = [this.theirs, undefined];
    this.edit(this.base);
  }

  /** Makes the next save replace what the other program wrote, or put the card back. */
  overrule() {
    if (this.theirs === null && !this.isFile) this.#retarget({ kind: "new", file: this.target.file, id: newId() });
    [this.base, this.theirs] = [this.theirs ?? "", undefined];
    this.edit(this.text);
  }

  /** Gives what the file now holds, or undefined if there is a clash to settle first. */
  async save() {
    const { target, base, text } = this;
    this.isSaving = true;
    this.#saves++;
    try {
      const action = { file: "save-file", new: "add-card", card: "save-card" }[target.kind];
      const saved = await ask(action, { ...target, base, text });
      if (!this.isFile) this.#retarget({ kind: "card", file: target.file, name: saved.name, twin: saved.twin });
      [this.base, this.theirs] = [saved.text, undefined];
      // Whatever was typed in the meantime stays, unsaved.
      this.edit(this.text === text ? saved.text : this.text);
      return saved.text;
    } catch (error) {
      if (!(error instanceof Clash)) throw error;
      this.theirs = error.theirs;
      return undefined;
    } finally {
      this.isSaving = false;
    }
  }

  forget() {
    if (this.#hasDraft) this.#drafts.delete(this.key);
    this.#hasDraft = false;
  }

  #retarget(target) {
    this.forget();
    this.target = target;
  }
}

/** Ids sort in the order in which they were made. */
export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
