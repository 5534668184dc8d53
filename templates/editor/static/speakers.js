// Says who speaks the selected sentences, or renames a speaker throughout.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const { cursor, command, transcript } = editor;
  const dialog = document.getElementById("speaker");
  const field = document.getElementById("speaker-name");
  field.dataset.offered = "";

  function open() {
    if (!cursor.words.length) return;
    editor.pause();
    const sentences = [...new Set(cursor.words.map(({ sentence }) => sentence))];
    const [{ speaker }] = sentences;
    const finish = (op, fields) => {
      editor.edit(op, fields);
      dialog.close();
    };
    const name = (typed) =>
      finish("speaker", { start: sentences[0].start, end: sentences.at(-1).end, name: editor.tidy(typed) });
    const others = new Set([...editor.lecture.speakers, "Participant"].filter((other) => other && other !== speaker));
    editor.offer(dialog.querySelector(".offers"), [...others], name);
    command(dialog, "name", {
      label: `Name ${editor.count(sentences.length, "sentence")}`,
      onclick: () => name(field.value),
    });
    command(dialog, "rename", {
      label: speaker ? `Rename all of “${speaker}”` : "Name all the unnamed",
      onclick: () => finish("rename-speaker", { was: speaker, name: editor.tidy(field.value) }),
    });
    field.value = field.defaultValue = speaker;
    dialog.showModal();
    field.select();
  }

  editor.onCommand(document.getElementById("text"), { speaker: open });
  transcript.container.addEventListener("click", ({ target }) => target.matches(".speaker") && open());
})();
