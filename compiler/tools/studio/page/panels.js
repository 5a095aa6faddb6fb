// The tabs under the editor: the phrasebook, how the card plays, its tests and its Python.
import { $, el, fill, remark, rove } from "./dom.js";
import { highlightedPython } from "./highlighting.js";

const TABS = ["phrases", "notes", "tests", "python"];

export class Panels {
  #hooks;
  current = null;

  /** `hooks.runTests()`, and `hooks.item(problem)` to show a failure. */
  constructor(hooks) {
    this.#hooks = hooks;
    for (const name of TABS) {
      $(`tab-${name}`).onclick = $(`tab-${name}`).onfocus = () => {
        if (name === "tests" && this.current !== name) hooks.runTests();
        this.select(name);
      };
    }
    rove($("tabs"), "[role=tab]");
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
}
