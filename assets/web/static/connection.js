// The WebSocket to the host. It notices when the host has gone silent, and connects again by itself.

const PING_MS = 4000;
const SILENCE_MS = 7000;
const OFFLINE_MS = 1000; // a host on this very computer still answers
const ASK_MS = 250; // a press that changes nothing gets no answer
const SLOW_MS = 1250;
const RETRY_MS = [250, 500, 1000, 2000, 3000];
const CROWDED_RETRY_MS = 5000;

export class Connection {
  #socket = null;
  #failures = 0;
  #deadline = 0;
  #retry = 0;
  #slow = 0;
  #unanswered = false;

  // `hello` makes a connection's first message. `changed` is given "open", or the name of a notice on the page.
  constructor({ hello, received, changed }) {
    Object.assign(this, { hello, received, changed });
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => {
      this.#heard();
      if (this.#socket) this.#expectAnswer(OFFLINE_MS);
      this.#ping();
    });
    addEventListener("pageshow", () => this.#wake());
    addEventListener("pagehide", () => this.#drop());
    document.addEventListener("visibilitychange", () => this.#wake());
    this.#open();
  }

  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  // For what the player waits on. Only one that goes unanswered is followed by a ping, so a held key sends no more.
  press(message) {
    this.#unanswered = true;
    if (!this.send(message) || this.#slow) return;
    this.#slow = setTimeout(() => {
      this.#slow = setTimeout(() => this.changed("slow"), SLOW_MS);
      this.#ping();
    }, ASK_MS);
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/tab`);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => this.send({ ...this.hello(), unanswered: this.#unanswered });
    socket.onclose = () => this.#fail("lost");
    socket.onmessage = ({ data }) => {
      this.#heard();
      this.#unanswered = false;
      const message = JSON.parse(data);
      if (message.type === "goodbye") {
        this.#fail(message.reason);
      } else if (message.type === "show") {
        this.#failures = 0;
        this.received(message);
      }
      if (message.type !== "goodbye") this.changed("open");
    };
  }

  #wake() {
    if (this.#socket) this.#ping();
    else if (!document.hidden) this.#open();
  }

  #ping() {
    if (this.send({ type: "ping" })) this.#expectAnswer();
  }

  #expectAnswer(patience = SILENCE_MS) {
    this.#deadline ||= setTimeout(() => this.#fail("lost"), patience);
  }

  #heard() {
    clearTimeout(this.#deadline);
    clearTimeout(this.#slow);
    this.#deadline = this.#slow = 0;
  }

  #drop() {
    this.#heard();
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #fail(reason) {
    this.#drop();
    this.changed(reason);
    if (reason === "link_replaced") return;
    const wait = ["full", "too_fast"].includes(reason) ? CROWDED_RETRY_MS : RETRY_MS[this.#failures++];
    this.#retry = setTimeout(() => this.#open(), wait ?? RETRY_MS.at(-1));
    if (reason === "lost") this.#checkLink();
  }

  // A browser does not say why a WebSocket was refused. The header tells the host's own 404 from a tunnel's.
  async #checkLink() {
    const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 404 && answer.headers.has("Samurai-Protocol")) this.#fail("link_replaced");
  }
}
