// Colours for card text, game.toml and Python.
import { classHighlighter, highlightCode, pythonParser, StreamLanguage, syntaxHighlighting } from "./codemirror.js";
import { el } from "./dom.js";

const cardLanguage = StreamLanguage.define({
  startState: () => ({ isProse: false }),
  token(stream, state) {
    if (stream.sol()) {
      state.isProse = false;
      if (stream.match(/^\s*#.*/)) return "comment";
      if (stream.match(/^[^\s"“”„\d][^"“”„:]*(?=["“”„])/)) return "typeName";
      const label = stream.match(/^\s*((?:[\p{L}\d-]+ ){0,3}[\p{L}\d-]+):/u);
      if (label) {
        state.isProse = /^(flavou?r|manual|art|artist)$/i.test(label[1]);
        return "labelName";
      }
    }
    if (state.isProse) {
      stream.skipToEnd();
      return "emphasis";
    }
    if (stream.match(/^["“„](?:[^"”]|"")*["”]?/)) return "string";
    if (stream.match(/^[+-]?\d+/)) return "number";
    if (!stream.match(/^[\p{L}\d]+/u)) stream.next();
    return null;
  },
});

const tomlLanguage = StreamLanguage.define({
  token(stream) {
    if (stream.sol() && stream.match(/^\s*\[+[\w"][^=,]*\]/)) return "typeName";
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^[\w.-]+(?=\s*=)/)) return "labelName";
    if (stream.match(/^"(?:[^"\\]|\\.)*"|^'[^']*'/)) return "string";
    if (stream.match(/^(\d+|true|false)\b/)) return "number";
    if (!stream.match(/^[\p{L}\d]+/u)) stream.next();
    return null;
  },
});

export const highlighting = (isToml) => [isToml ? tomlLanguage : cardLanguage, syntaxHighlighting(classHighlighter)];

export function highlightedPython(source) {
  const code = el("pre");
  const put = (text, className) => code.append(className ? el("span", { className }, text) : text);
  highlightCode(source, pythonParser.parse(source), classHighlighter, put, () => put("\n"));
  return code;
}
