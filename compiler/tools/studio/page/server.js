// Talking to cardc.

/** The address of something of the studio's. This script's own address holds the token. */
export const address = (path) => new URL(`../${path}`, import.meta.url).href;

export class Refusal extends Error {
  constructor(problems) {
    super(problems[0].message);
    this.problems = problems;
  }
}

export class Offline extends Refusal {
  constructor() {
    super([{ severity: "error", message: "the studio is not running", hint: "start cardc studio again; your unsaved text is kept" }]);
  }
}

export class Clash extends Error {
  constructor(theirs) {
    super("the file has changed");
    this.theirs = theirs;
  }
}

async function post(path, body, signal) {
  const response = await fetch(address(path), { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Offline();
  });
  if (response.ok) return response;
  // A later run on the same port has another token, and says so in plain text.
  const answer = await response.json().catch(() => {
    throw new Offline();
  });
  throw answer.clash ? new Clash(answer.theirs) : new Refusal(answer.problems);
}

export const ask = async (action, fields = {}) => (await post(`actions/${action}`, JSON.stringify(fields))).json();

export const uploadArt = async (file) => (await (await post(`art?name=${encodeURIComponent(file.name)}`, file)).json()).art;

export async function makeReport(kind, fields, onProgress, signal) {
  const response = await post(`reports/${kind}`, JSON.stringify(fields), signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop();
    for (const step of lines.map((line) => JSON.parse(line))) {
      if (step.problems) throw new Refusal(step.problems);
      if (step.made) return step;
      onProgress(step);
    }
  }
  throw new Offline();
}

/** Only while the page is in view: a browser allows few connections, and each tab would hold one. */
export function watchChanges(onChange, onConnection) {
  let events = null;
  const follow = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(address("changes"));
    events.onopen = () => onConnection(true);
    events.onerror = () => onConnection(false);
    events.onmessage = ({ data }) => onChange(Number(data));
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}
