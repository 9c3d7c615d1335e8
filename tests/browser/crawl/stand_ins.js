// Runs before the page does. The crawl plays the gateway, and no time passes unless it says so.
window.crawl = { sent: [], timers: [] };

window.WebSocket = class {
  static CONNECTING = 0;
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.crawl.socket = this;
  }
  send(text) {
    window.crawl.sent.push(JSON.parse(text));
  }
  close() {}
};

window.setTimeout = (action, milliseconds) => {
  if (milliseconds < 1000) window.crawl.timers.push(action);
};
window.setInterval = () => {};
history.pushState = history.replaceState = history.back = history.go = () => {};
