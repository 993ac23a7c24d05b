function delaySockets(milliseconds) {
  // Between `holdAnswers()` and `releaseAnswers()`, the browser hears nothing from the server.
  let gate = Promise.resolve();
  window.holdAnswers = () => {
    gate = new Promise((resolve) => (window.releaseAnswers = resolve));
  };

  window.WebSocket = class extends WebSocket {
    #outgoing = [];

    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return; // the late copy
        event.stopImmediatePropagation();
        const copy = new MessageEvent("message", { data: event.data });
        setTimeout(() => gate.then(() => this.dispatchEvent(copy)), milliseconds);
      });
      // A slow network still delivers what was sent before the page was left.
      addEventListener("pagehide", () => {
        while (this.#outgoing.length) this.#sendOldest();
      });
    }

    send(data) {
      this.#outgoing.push(data.slice());
      setTimeout(() => this.#sendOldest(), milliseconds);
    }

    #sendOldest() {
      const data = this.#outgoing.shift();
      if (data !== undefined && this.readyState === this.OPEN) super.send(data);
    }
  };
}
