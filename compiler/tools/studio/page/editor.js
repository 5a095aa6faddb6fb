// The text editor: CodeMirror, with the compiler's completions and underlines.
import {
  acceptCompletion, autocompletion, completionStatus, Decoration, EditorState, EditorView,
  forEachDiagnostic, highlightSpecialChars, history, historyKeymap, isolateHistory, keymap, lineNumbers,
  moveCompletionSelection, Prec, selectedCompletionIndex, setDiagnostics, standardKeymap,
  startCompletion, tooltips,
} from "./codemirror.js";
import { capitalized } from "./dom.js";
import { highlighting } from "./highlighting.js";
import { fixLabel } from "./problems.js";

const promptOnEmptyLine = EditorView.decorations.compute(["doc", "selection"], (state) => {
  const line = state.doc.lineAt(state.selection.main.head);
  return Decoration.set(/^\s+$/.test(line.text) ? [Decoration.line({ class: "prompt" }).range(line.from)] : []);
});

/** On one of these `lines`, the value is a stand-in until something is typed in its place. */
function replacing(lines) {
  const valueOf = (line) => ({ from: line.from + line.text.lastIndexOf(" ") + 1, to: line.to });
  const standing = ({ doc }) => (lines.size ? Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1)) : []).filter(({ text }) => lines.has(text));
  return [
    EditorView.decorations.of(({ state }) =>
      Decoration.set(standing(state).map(valueOf).map(({ from, to }) => Decoration.mark({ class: "placeholder" }).range(from, to)))),
    EditorView.inputHandler.of((view, from, _, insert) => {
      const line = view.state.doc.lineAt(from);
      const value = valueOf(line);
      if (from < value.from || !/^\S+$/.test(insert) || !lines.delete(line.text)) return false;
      view.dispatch({ changes: { ...value, insert }, selection: { anchor: value.from + insert.length }, userEvent: "input.type" });
      return true;
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      const left = new Set(docChanged ? standing(state).map(({ text }) => text) : lines);
      for (const line of lines) if (!left.has(line)) lines.delete(line);
    }),
  ];
}

export class Editor {
  #view;
  #hooks;
  /** The text as it was when Tab was pressed ahead of its offers. */
  #tabbedAt = null;

  /** `hooks.onChange()` follows each change, `hooks.onCursor()` any move, and `hooks.complete(before, after)` gives offers. */
  constructor(parent, hooks) {
    this.#hooks = hooks;
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The line that has the cursor. */
  get line() {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head);
  }

  get isReadOnly() {
    return this.#view.state.readOnly;
  }

  /** Starts afresh, with no history and no underlines. */
  load(text, { readOnly = false, indents = true, isToml = false, placeholders = new Set() } = {}) {
    const extensions = [
      highlighting(isToml),
      isToml ? [] : promptOnEmptyLine,
      replacing(placeholders),
      history(),
      lineNumbers(),
      highlightSpecialChars(),
      // So that the list of phrases never hides the card.
      tooltips({ tooltipSpace: (view) => ({ top: 0, left: 0, bottom: innerHeight, right: view.dom.getBoundingClientRect().right + 12 }) }),
      EditorView.lineWrapping,
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": "Card text", autocapitalize: "off" }),
      // A dropped picture is art, which the page deals with.
      EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }),
      EditorView.updateListener.of((update) => update.docChanged && this.#hooks.onChange()),
      EditorView.updateListener.of((update) => (update.docChanged || update.selectionSet) && this.#hooks.onCursor()),
      // Nothing is chosen at first, so that Enter still starts a new line.
      readOnly ? [] : autocompletion({
        override: [(context) => this.#complete(context)], selectOnOpen: false, icons: false, interactionDelay: 0,
      }),
      Prec.high(keymap.of([
        { key: "Tab", run: (view) => this.#takeOffer(view) },
        { key: "Mod-.", run: takeNearestSuggestion },
        ...(indents ? [{ key: "Enter", run: newIndentedLine }] : []),
      ])),
      keymap.of([...standardKeymap, ...historyKeymap]),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** Changes only what differs, so that the cursor stays, as one step that can be undone. */
  replace(text) {
    const old = this.text;
    let from = 0;
    let tail = 0;
    while (from < Math.min(old.length, text.length) && old[from] === text[from]) from++;
    while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    if (old !== text) this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Makes a change, and puts the cursor after it. */
  change(changes) {
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.select(changes.from + changes.insert.length);
  }

  select(anchor, head = anchor) {
    this.#view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(head, { yMargin: 40 }) });
    this.focus();
  }

  focus() {
    this.#view.focus();
  }

  goTo(problem) {
    const { from, to } = rangeOf(problem, this.#view.state.doc);
    this.select(from, to);
  }

  underline(problems) {
    const { state } = this.#view;
    const diagnostics = problems.map((problem) => ({
      ...rangeOf(problem, state.doc),
      severity: problem.severity,
      message: [problem.message, ...(problem.hint?.split("\n") ?? [])].map(capitalized).join("\n"),
      actions: problem.suggestion === null ? [] : [
        { name: fixLabel(problem), apply: (view, from) => takeSuggestion(view, problem, view.state.doc.lineAt(from)) },
      ],
    }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  takeSuggestion(problem) {
    takeSuggestion(this.#view, problem, lineOf(problem, this.#view.state.doc));
  }

  async #complete({ state, pos, explicit }) {
    const line = state.doc.lineAt(pos);
    const typed = line.text.slice(0, pos - line.from);
    const isInWord = /^[\p{L}\d]/u.test(line.text.slice(pos - line.from));
    if (!explicit && (isInWord || !typed.trim())) return null;
    const offers = await this.#hooks.complete(state.sliceDoc(0, pos), state.sliceDoc(pos));
    const options = offers.map(({ text, replaces, sort }, at) => ({
      label: text.endsWith(" ") ? `${text}…` : text,
      detail: sort === offers[at - 1]?.sort ? "" : sort,
      apply(view) {
        const from = pos - [...typed].slice(replaces ? -replaces : typed.length).join("").length;
        const changes = { from, to: Math.max(from, view.state.selection.main.head), insert: text };
        view.dispatch({ changes, selection: { anchor: from + text.length }, annotations: isolateHistory.of("full") });
        if (text.endsWith(" ")) startCompletion(view);
      },
    }));
    const now = this.#view.state;
    if (this.#tabbedAt === state.doc && now.doc === state.doc && now.selection.main.head === pos) {
      this.#tabbedAt = null;
      options[0]?.apply(this.#view);
      return null;
    }
    return { from: line.from + typed.search(/\S*$/), options, filter: false };
  }

  #takeOffer(view) {
    const status = completionStatus(view.state);
    if (status === "pending") this.#tabbedAt = view.state.doc;
    if (status !== "active") return Boolean(status);
    if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
    acceptCompletion(view);
    return true;
  }
}

const lineOf = (problem, doc) => doc.line(Math.min(problem.line, doc.lines));

/** The compiler counts characters, and JavaScript counts an emoji as two. */
function rangeOf(problem, doc) {
  const line = lineOf(problem, doc);
  const at = (characters) => line.from + [...line.text].slice(0, characters).join("").length;
  const [from, to] = [at(problem.column - 1), at(problem.column - 1 + problem.length)];
  // What is missing at the end of a line is marked on its last word.
  return from < to ? { from, to } : { from: line.from + line.text.slice(0, from - line.from).search(/\S*\s*$/), to };
}

/** A suggestion is a whole line, so it is good only while the line is as it was. */
function takeSuggestion(view, problem, line) {
  if (line.text.normalize().replace(/[\u200b\u2060\ufeff]/g, "").trim() !== problem.excerpt.trim()) return;
  view.dispatch({
    changes: { from: line.from, to: line.to, insert: problem.suggestion },
    selection: { anchor: line.from + problem.suggestion.length },
    annotations: isolateHistory.of("full"),
  });
  view.focus();
}

function takeNearestSuggestion(view) {
  const found = [];
  const distance = (at) => Math.abs(at - view.state.selection.main.head);
  forEachDiagnostic(view.state, ({ actions: [action] }, from) => action && found.push({ action, from }));
  const [nearest] = found.sort((a, b) => distance(a.from) - distance(b.from));
  nearest?.action.apply(view, nearest.from);
  return true;
}

/** Under a name, or under an indented line, the next line is indented. An empty one ends that. */
function newIndentedLine(view) {
  if (view.state.readOnly) return false;
  const { from, to } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  // Enter on the name of a new card goes on to its first line, and does not break the name.
  if (from === to && /^["”]\s*$/.test(line.text.slice(from - line.from)) && /^\S/.test(line.text)) {
    const below = line.number < view.state.doc.lines ? view.state.doc.line(line.number + 1) : null;
    view.dispatch({ selection: { anchor: /^\s/.test(below?.text ?? "") ? below.to : line.to } });
    return view.state.selection.main.head > line.to || newIndentedLine(view);
  }
  const before = line.text.slice(0, from - line.from);
  const indent = before.trim() ? /^\s*/.exec(before)[0] || (before.startsWith("#") ? "" : "  ") : "";
  const start = line.text.trim() ? from : line.from;
  const insert = `\n${before.trim() || !line.text.trim() ? indent : before}`;
  view.dispatch({ changes: { from: start, to, insert }, selection: { anchor: start + insert.length }, scrollIntoView: true, userEvent: "input" });
  return true;
}
