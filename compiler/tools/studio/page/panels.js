// The tabs under the editor: the phrasebook, how the card plays, its tests and its Python.
import { $, button, el, fill, rove } from "./dom.js";
import { highlightedPython } from "./highlighting.js";

const TABS = ["phrases", "notes", "tests", "python"];

const remark = (text) => el("p", { className: "soft" }, text);

export class Panels {
  #hooks;
  #phrases = [];
  current = null;

  /** `hooks.addPhrase(text)`, `hooks.runTests()`, and `hooks.item(problem)` to show a failure. */
  constructor(hooks) {
    this.#hooks = hooks;
    for (const name of TABS) {
      $(`tab-${name}`).onclick = $(`tab-${name}`).onfocus = () => {
        if (name === "tests" && this.current !== name) hooks.runTests();
        this.select(name);
      };
    }
    rove($("tabs"), "[role=tab]");
    rove($("phrase-list"), "button");
    $("phrase-search").oninput = () => this.#drawPhrases();
    this.select("phrases");
  }

  select(chosen) {
    this.current = chosen;
    for (const name of TABS) {
      $(name).hidden = name !== chosen;
      $(`tab-${name}`).setAttribute("aria-selected", name === chosen);
      $(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
    }
  }

  showPhrases(phrases) {
    if (JSON.stringify(phrases) === JSON.stringify(this.#phrases)) return;
    this.#phrases = phrases;
    this.#drawPhrases();
  }

  showMeaning({ notes, python }) {
    const lacking = notes ? "This card has no abilities yet." : "This appears once the card has no errors.";
    const described = notes?.map(([text, lines]) =>
      el("section", {}, el("h3", {}, text), el("ul", {}, lines.map((line) => el("li", {}, line)))));
    fill($("notes"), described?.length ? described : remark(lacking));
    fill($("python"), python ? highlightedPython(python) : remark(notes?.length ? "This card needs no Python of its own." : lacking));
  }

  /** Without `tests`, only the note is shown. */
  showTests(tests, note = "") {
    const failed = tests?.filter((test) => test.failures.length).length;
    const summary = tests?.length ? `${tests.length - failed} passed, ${failed} failed` : "No test names this card yet.";
    $("test-summary").textContent = tests ? summary : note;
    $("test-results").classList.remove("stale");
    fill($("test-results"), (tests ?? []).map(({ name, failures }) => el(
      "li",
      { className: failures.length ? "failed" : "passed" },
      el("span", { className: "verdict" }, failures.length ? "Failed" : "Passed"),
      el("span", {}, name),
      el("ul", { className: "problems" }, failures.map(this.#hooks.item)),
    )));
  }

  markTestsStale() {
    if (!$("test-results").children.length) return;
    $("test-results").classList.add("stale");
    $("test-summary").textContent = "The card has changed since they ran.";
  }

  #drawPhrases() {
    const wanted = $("phrase-search").value.toLowerCase().split(/\s+/);
    const found = this.#phrases.filter(({ topic, text }) => wanted.every((word) => `${topic} ${text}`.toLowerCase().includes(word)));
    const topics = [...Map.groupBy(found, ({ topic }) => topic)].map(([topic, phrases]) => el(
      "section",
      {},
      el("h3", {}, topic),
      el("div", {}, phrases.map(({ text }) => button(text, () => this.#hooks.addPhrase(text), "phrase"))),
    ));
    fill($("phrase-list"), topics.length ? topics : remark("No example has these words. To print text that never runs, start its line with “manual:”."));
    $("phrase-list").querySelectorAll("button").forEach((phrase, at) => (phrase.tabIndex = at ? -1 : 0));
  }
}
