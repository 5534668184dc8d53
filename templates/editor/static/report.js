// The report is filled in by the server, so a change means loading it again.
"use strict";

(() => {
  const { editor } = window.sitegen;
  editor.onCommand(document.getElementById("main"), { print: () => print() });
  editor.on("answered", () => editor.server.waiting.length || location.reload());
})();
