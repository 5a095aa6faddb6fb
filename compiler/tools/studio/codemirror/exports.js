// All that the page uses of CodeMirror.
export {
  acceptCompletion, autocompletion, completionStatus, moveCompletionSelection,
  selectedCompletionIndex, startCompletion,
} from "@codemirror/autocomplete";
export { history, historyKeymap, isolateHistory, standardKeymap } from "@codemirror/commands";
export { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
export { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
export { EditorState, Prec } from "@codemirror/state";
export { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";
export { classHighlighter, highlightCode } from "@lezer/highlight";
export { parser as pythonParser } from "@lezer/python";
