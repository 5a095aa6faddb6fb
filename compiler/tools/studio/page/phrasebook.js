// The phrases that suit the open card, or that finish the line which the cursor is on.
import { addingLine } from "./cardtext.js";
import { toast } from "./dialogs.js";
import { $, button, el, fill, oneAtATime, remark, rove } from "./dom.js";
import { ask, Refusal } from "./server.js";

/** Trying every phrase takes a while, and must not hold up the picture. */
const PAUSE_MS = 250;

export class Phrasebook {
  #editor;
  #shown = { phrases: [] };
  #asked = "";
  #waiting = null;

  constructor(editor) {
    this.#editor = editor;
    rove($("phrase-list"), "button");
    $("phrase-search").oninput = () => this.#draw();
  }

  /** After a change to the text, the cursor or the set. */
  follow(sheet, isNewlyOpen = false) {
    clearTimeout(this.#waiting);
    if (!sheet || sheet.isFile) return;
    if (isNewlyOpen) this.#asked = "";
    this.#waiting = setTimeout(this.#update, isNewlyOpen ? 0 : PAUSE_MS);
  }

  #update = oneAtATime(async () => {
    const fields = { text: this.#editor.text, line: this.#editor.line.text };
    if (JSON.stringify(fields) === this.#asked) return;
    const answer = await ask("phrases", fields).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { phrases: [] };
    });
    const texts = ({ phrases }) => JSON.stringify(phrases.map(({ text }) => text));
    const hasChanged = texts(answer) !== texts(this.#shown) || !answer.phrases.length;
    [this.#asked, this.#shown] = [JSON.stringify(fields), answer];
    if (hasChanged) this.#draw();
  });

  async #add(text) {
    if (this.#editor.isReadOnly) return navigator.clipboard.writeText(text).then(() => toast("Copied, to paste into your sheet."));
    // The list may be a few keystrokes old.
    await this.#update();
    const phrase = this.#shown.phrases.find((each) => each.text === text);
    if (!phrase) return toast("That phrase does not fit this line. The list now shows those that do.");
    const { from, to, text: line } = this.#editor.line;
    const change = this.#shown.finishes ? { from: from + line.search(/\S/), to, insert: phrase.line } : addingLine(this.#editor.text, text, from);
    this.#editor.change(change);
  }

  #draw() {
    const wanted = $("phrase-search").value.toLowerCase().split(/\s+/);
    const found = this.#shown.phrases.filter(({ topic, text }) => wanted.every((word) => `${topic} ${text}`.toLowerCase().includes(word)));
    const topics = [...Map.groupBy(found, ({ topic }) => topic)].map(([topic, phrases]) => el(
      "section",
      {},
      el("h3", {}, topic),
      el("div", {}, phrases.map(({ text }) => button(text, () => this.#add(text), "phrase"))),
    ));
    const hadFocus = $("phrase-list").contains(document.activeElement);
    const none = "No phrase for this line has these words. To print text that never runs, start its line with “manual:”.";
    fill($("phrase-list"), topics.length ? topics : remark(none));
    $("phrase-list").querySelectorAll("button").forEach((phrase, at) => (phrase.tabIndex = at ? -1 : 0));
    if (hadFocus) $("phrase-search").focus();
  }
}
