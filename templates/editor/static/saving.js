// Says whether everything is saved, shows the edits that the server refused, and undoes and redoes.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const { server, command, count } = editor;
  const bar = document.querySelector(".bar");
  const refused = document.getElementById("refused");
  // These replace one text, whatever it has become. Words are found by what they were, so they cannot.
  const OVERRULABLE = ["chapter-title", "chapter-part", "chapter-keyphrases", "slide"];

  function warn(id, message) {
    const alert = document.getElementById(id);
    if (alert.textContent !== message) alert.textContent = message;
    alert.hidden = !message;
  }

  function state() {
    const build = server.status?.build;
    if (server.trouble) return ["unsaved", server.waiting.length ? "Not saved yet" : "Not connected"];
    if (server.waiting.length) return ["busy", "Saving…"];
    return build?.state === "building" ? ["busy", "Saved · building"] : ["saved", "Saved"];
  }

  function show() {
    const [className, textContent] = state();
    Object.assign(document.getElementById("saving"), {
      className,
      textContent,
      title: server.status?.build.doing ?? "",
    });
    const kept = server.waiting.length
      ? ` This browser is keeping ${count(server.waiting.length, "edit")} until then.`
      : "";
    warn("unreachable", server.trouble && server.trouble + kept);
    const build = server.status?.build;
    warn(
      "build-failed",
      build?.state === "failed" ? `Your edits are saved, but the site was not built: ${build.error}` : "",
    );
    command(bar, "undo", { disabled: !server.status?.undo && !server.waiting.length });
    command(bar, "redo", { disabled: !server.status?.redo && !server.waiting.length });
    editor.showRows(refused, "refusal", server.refused, (row, { edit, refusal }) => {
      const typed = [edit.title, edit.text, edit.name, edit.part, edit.keyphrases?.join(", ")].find(Boolean);
      editor.fill(row, { error: refusal.error, typed: typed ?? "" });
      command(row, "overrule", { hidden: !refusal.conflict || !OVERRULABLE.includes(edit.op) });
    });
  }
  for (const name of ["waiting", "connection", "status"]) editor.on(name, show);

  editor.onCommand(refused, {
    dismiss: server.dismiss,
    overrule(letter) {
      server.send({ ...letter.edit, was: undefined });
      server.dismiss(letter);
    },
  });

  // Without the server nothing would be seen to happen, and each further press would undo more later.
  const travel = (path) => () =>
    server.trouble
      ? editor.say(`There is no ${path} until the server is back.`)
      : server.send({ lecture: window.sitegen.player?.slug }, path);
  editor.onCommand(bar, { undo: travel("undo"), redo: travel("redo") });

  editor.on("answered", ({ path, edit, reply, refusal }) => {
    if (reply) editor.say({ undo: "Undone: ", redo: "Redone: ", edit: "" }[path] + reply.label);
    if (!refusal || path === "edit") return;
    editor.say(refusal.error);
    server.dismiss(server.refused.find((letter) => letter.edit === edit));
  });
})();
