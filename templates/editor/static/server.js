// Talks to the server. An edit waits in the browser's storage until the server has answered it.
"use strict";

(() => {
  const { editor, root } = window.sitegen;
  const RETRY_MS = 1000;
  const GONE = "The editor’s server is not answering. Start “sitegen edit” again, and this page will carry on.";
  // One key for each edit, so that two tabs never write over each other's.
  const prefix = `sitegen-edit:${new URL(root || ".", location.href).pathname}:`;
  const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  const stored = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  const letters = stored.sort().map((key) => JSON.parse(localStorage.getItem(key)));
  let answered = 0;
  let sending = false;
  let serial = 0;

  const server = {
    status: undefined,
    trouble: "",
    waiting: letters.filter(({ refusal }) => !refusal),
    refused: letters.filter(({ refusal }) => refusal),
    get: (path, options) => request(path, options),
    post: (path, body = {}, options = {}) =>
      request(path, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
        ...options,
      }),

    send(edit, path = "edit") {
      const id = `${Date.now()}-${String(serial++).padStart(6, "0")}-${crypto.randomUUID().slice(0, 8)}`;
      const letter = { path, edit: { ...edit, id } };
      server.waiting.push(letter);
      deliver();
      store(letter);
      editor.emit("waiting");
    },

    dismiss(letter) {
      localStorage.removeItem(prefix + letter.edit.id);
      server.refused = server.refused.filter((other) => other !== letter);
      editor.emit("connection");
    },

    // Calls `show` with what `path` gives, now and whenever it changes. `inReply` finds the same in an edit's answer.
    follow(path, show, inReply = () => undefined) {
      let shown;
      let loading = false;
      async function refresh() {
        const revision = server.status?.revision;
        if (loading || revision === shown || (shown !== undefined && server.waiting.length)) return;
        loading = true;
        const before = answered;
        const data = await server.get(path).catch((error) => {
          if (error.status) editor.say(error.message);
          return pause();
        });
        loading = false;
        if (data && answered === before) {
          shown = revision;
          show(data);
        }
        refresh();
      }
      editor.on("status", refresh);
      editor.on("answered", ({ reply }) => {
        const data = reply && inReply(reply);
        if (data) show(data);
        shown = data ? reply.status.revision : null;
      });
    },
  };
  editor.server = server;

  const store = (letter) => localStorage.setItem(prefix + letter.edit.id, JSON.stringify(letter));

  async function request(path, options) {
    const response = await fetch(`${root}api/${path}`, options);
    const body = await response.json();
    if (!response.ok) throw Object.assign(new Error(body.error), { status: response.status, conflict: body.conflict });
    return body;
  }

  function report(trouble) {
    server.trouble = trouble;
    editor.emit("connection");
  }

  async function deliver() {
    if (sending) return;
    sending = true;
    while (server.waiting.length) {
      const [letter] = server.waiting;
      let reply;
      try {
        reply = await server.post(letter.path, letter.edit);
      } catch (error) {
        if (!error.status || error.status === 503) {
          report(error.status ? error.message : GONE);
          await pause();
          continue;
        }
        letter.refusal = { error: error.message, conflict: error.conflict };
      }
      server.waiting.shift();
      answered += 1;
      if (reply) localStorage.removeItem(prefix + letter.edit.id);
      else keepRefused(letter);
      editor.emit("answered", { ...letter, reply });
      report("");
      setStatus(reply?.status ?? server.status);
    }
    sending = false;
  }

  function keepRefused(letter) {
    server.refused.push(letter);
    store(letter);
  }

  function setStatus(status) {
    server.status = status;
    if (status) editor.emit("status", status);
  }

  // A browser has six connections for all its tabs, so a tab out of sight gives up its own.
  async function listen() {
    const leaving = new AbortController();
    document.addEventListener("visibilitychange", () => leaving.abort(), { once: true });
    let after = "";
    while (!leaving.signal.aborted) {
      try {
        const status = await server.get(`status${after}`, { signal: leaving.signal });
        after = `?after=${status.version}`;
        if (!server.waiting.length) report("");
        setStatus(status);
        if (document.hidden) return;
      } catch {
        if (leaving.signal.aborted) return;
        after = "";
        report(GONE);
        await pause();
      }
    }
  }

  document.addEventListener("visibilitychange", () => document.hidden || listen());
  addEventListener("DOMContentLoaded", () => {
    editor.emit("connection");
    listen();
    deliver();
  });
})();
