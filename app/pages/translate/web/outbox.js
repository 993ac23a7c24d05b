// Changes that the server has yet to confirm. They lie in the browser's storage, so that they
// outlast a refresh or a restart, and any tab with this translation sends them.

export class Outbox {
  constructor(key) {
    this.prefix = `reorderlab-edit:${key}:`;
  }

  get(number) {
    return JSON.parse(localStorage.getItem(this.prefix + number));
  }

  put(number, change) {
    localStorage.setItem(this.prefix + number, JSON.stringify(change));
  }

  all() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    const numbers = names.map((name) => name.slice(this.prefix.length));
    return Object.fromEntries(numbers.map((number) => [number, this.get(number)]).filter(([, change]) => change));
  }

  get isEmpty() {
    return !Object.keys(this.all()).length;
  }

  /** What was typed since these were sent stays. */
  confirm(changes) {
    for (const [number, { typed }] of Object.entries(changes)) {
      if (this.get(number)?.typed === typed) localStorage.removeItem(this.prefix + number);
    }
  }
}
