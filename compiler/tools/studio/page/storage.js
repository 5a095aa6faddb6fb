// What the browser keeps across a reload: unsaved text, and deleted cards.

/** A map in localStorage. Each entry is an item of its own, so that tabs do not overwrite each other's. */
export class Store {
  #prefix;
  /** What the browser would not keep, because its storage is full or turned off. */
  #unkept = new Map();

  constructor(setId, name) {
    this.#prefix = `cardc/${setId}/${name}/`;
  }

  get isAtRisk() {
    return this.#unkept.size > 0;
  }

  get(key) {
    try {
      return this.#unkept.get(key) ?? JSON.parse(localStorage.getItem(this.#prefix + key));
    } catch {
      return null;
    }
  }

  set(key, value) {
    try {
      localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#unkept.delete(key);
    } catch {
      this.#unkept.set(key, value);
    }
  }

  delete(key) {
    this.#unkept.delete(key);
    if (this.#keptKeys().includes(key)) localStorage.removeItem(this.#prefix + key);
  }

  /** Pairs of a key and a value, in the order of the keys. */
  entries() {
    const keys = [...new Set([...this.#keptKeys(), ...this.#unkept.keys()])].sort();
    return keys.map((key) => [key, this.get(key)]).filter(([, value]) => value);
  }

  #keptKeys() {
    try {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return ours.map((key) => key.slice(this.#prefix.length));
    } catch {
      return [];
    }
  }
}
