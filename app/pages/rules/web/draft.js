// Keeps the editor's text in the workspace, and learns how it stands to what other tabs have there.
// Until the server has it, it also lies in the browser's storage, from where the next editor sends it.

const SEND_DELAY = 300;
const CHECK_DELAY = 1500;
const LONGEST_PARTING = 60_000; // bytes: browsers finish no longer request for a page that has gone
const UNREACHABLE = "The workbench does not answer. Your text is kept in this browser until it does.";

export class Draft {
  /** `editor` is told of the text to begin with, and of each change in `standing` or `error`. */
  constructor(editor, { key, rules, blank }) {
    Object.assign(this, { editor, rules, blank, prefix: `reorderlab-draft:${key}:` });
    const listening = new AbortController();
    const on = (name, handler) => addEventListener(name, handler, { signal: listening.signal });
    on("pagehide", () => this.flush());
    on("visibilitychange", () => this.flush());
    on("focus", () => this.check());
    const timer = setInterval(() => {
      this.check();
      if (editor.element.isConnected || this.unsent) return;
      clearInterval(timer);
      listening.abort();
    }, CHECK_DELAY);
    this.check();
  }

  get unsent() {
    return this.now !== this.answered;
  }

  get busy() {
    return !this.error && (!this.now || this.unsent);
  }

  /** The text has changed, or what it began from. */
  change(fields) {
    if (Object.entries(fields).some(([name, value]) => this.now[name] !== value)) this.renew(fields);
  }

  /** Make this the latest draft. */
  renew(fields = {}) {
    this.now = { ...this.now, ...fields, typed: Math.max(Date.now(), this.now.typed + 1, this.latest + 1) };
    this.timer ??= setTimeout(() => this.flush(), SEND_DELAY);
    localStorage.setItem(this.prefix + this.now.editor, JSON.stringify(this.now));
  }

  flush() {
    this.timer = clearTimeout(this.timer);
    if (this.unsent) this.exchange();
  }

  async check() {
    if (this.checking || this.timer || (document.hidden && this.now && !this.unsent)) return;
    this.checking = true;
    await (this.now ? this.exchange() : this.open());
    this.checking = false;
  }

  async open() {
    let refused;
    for (const name of Object.keys(localStorage).filter((each) => each.startsWith(this.prefix))) {
      const left = JSON.parse(localStorage.getItem(name));
      if (left && (await this.ask(left, true)).error) refused = left;
    }
    const { opened, ...answer } = await this.ask(null, false);
    if (opened) {
      this.answered = opened;
      this.now = refused ?? opened;
      this.editor.begin(this.now.text);
    }
    this.hear(answer);
  }

  async exchange() {
    const sent = this.now;
    const answer = await this.ask(sent, this.unsent);
    if (sent !== this.now) return;
    if (!answer.error) this.now = this.answered = { ...sent, base: answer.base };
    this.hear(answer);
  }

  hear({ standing, error, typed = this.latest }) {
    Object.assign(this, { standing, error, latest: typed });
    this.editor.paintStanding();
  }

  async ask(draft, keep) {
    const body = new Blob([JSON.stringify({ rules: this.rules, blank: this.blank, draft, keep })]);
    const answer = await fetch("/studio/draft", { method: "POST", body, keepalive: body.size < LONGEST_PARTING })
      .then((response) => response.json())
      .catch(() => ({ error: UNREACHABLE }));
    const name = this.prefix + draft?.editor;
    if (keep && !answer.error && localStorage.getItem(name) === JSON.stringify(draft)) localStorage.removeItem(name);
    return answer;
  }
}
