// Small changes to the text of a card. What the text means is the compiler's business.

const HEADER = /^([^"“”„\n#]*["“”„])(.*)["“”„]/m;

const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** The card's name, and where it stands between its quotes. */
export function nameIn(text) {
  const header = HEADER.exec(text);
  if (!header) return null;
  const from = header.index + header[1].length;
  return { name: header[2].replaceAll('""', '"'), from, to: from + header[2].length };
}

/** What to call a draft. */
export const nameOf = ({ target, text }) => (target.kind === "file" ? target.file : nameIn(text)?.name || "No name");

/** The first of `name`, `name 2` and so on that is not taken. */
export function freeName(name, taken) {
  const lower = new Set(taken.map((each) => each.toLowerCase()));
  let free = name;
  for (let number = 2; lower.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}

export const blankCard = (type, name) =>
  [`${type.word} ${quoted(name)}`, ...type.stats.map((stat) => `  ${stat}: 1`), "  "].join("\n");

/** A first test of the card in `text`, which is of one of `types`. */
export function blankTest(text, types) {
  const { name, from } = nameIn(text) ?? { name: "", from: 1 };
  const stays = types.find(({ word }) => word.toLowerCase() === text.slice(0, from - 1).trim().toLowerCase())?.stays;
  const title = `test ${quoted(`${name} can be played`)}`;
  return [title, `your hand: ${name}`, `do: play ${name}`, `expect your field: ${stays ? name : "nothing"}`].join("\n  ");
}

/** The card's own lines, without the tests below them. */
export function withoutTests(text) {
  const test = /^[ \t]*test[ \t]*["“”„]/im.exec(text);
  return (test ? text.slice(0, test.index) : text).replace(/(\n[ \t]*|\n#.*)*$/, "");
}

const indentOf = (text) => /\n([ \t]+)[^\s#]/.exec(text)?.[1] ?? "  ";

const fieldLine = (words) => {
  const escaped = words.map((word) => word.replace(/[^\w ]/g, "\\$&"));
  return new RegExp(`\\n[ \\t]+(${escaped.join("|")})[ \\t]*:.*`, "i");
};

/** The change that adds a line to the card: on the empty line that starts `at`, above its flavor, or at its end. */
export function addingLine(text, line, at) {
  const card = withoutTests(text);
  const empty = at > 0 && at <= card.length + 1 && /^[ \t]+(?=\n|$)/.exec(text.slice(at));
  if (empty) return { from: at, to: at + empty[0].length, insert: indentOf(card) + line };
  const from = fieldLine(["flavor", "flavour", "art", "artist"]).exec(card)?.index ?? card.length;
  const to = from === card.length && !text.slice(from).trim() ? text.length : from;
  return { from, to, insert: `\n${indentOf(card)}${line}` };
}

/** The change that adds words to the flavor of the card which has the character `at`. */
export function addingFlavor(text, words, at) {
  const start = [...text.slice(0, at).matchAll(/^[^\s#]/gm)].at(-1)?.index ?? 0;
  const card = /^.*(\n+[ \t]+\S.*)*/.exec(text.slice(start))[0];
  const old = fieldLine(["flavor", "flavour"]).exec(card);
  const from = start + (old ? old.index + old[0].length : card.length);
  return { from, to: from, insert: old ? ` ${words}` : `\n${indentOf(card)}flavor: ${words}` };
}

/** The change that sets the card's art. `words` are the game's spellings of that field. */
export function settingArt(text, art, words) {
  const card = withoutTests(text);
  const old = fieldLine(words).exec(card);
  const from = old?.index ?? card.length;
  return { from, to: from + (old?.[0].length ?? 0), insert: `\n${indentOf(card)}art: ${art}` };
}
