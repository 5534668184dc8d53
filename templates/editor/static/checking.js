// What is left to check in a lecture: what looks private, corrections that no longer fit, and the final tick.
"use strict";

(() => {
  const { editor, clock } = window.sitegen;
  const { command, cursor, transcript } = editor;
  const section = document.getElementById("private");
  const list = section.querySelector(".rows");
  const checked = document.getElementById("checked");
  const REMOVES = { speech: ["mute", "cut"], slide: ["hide", "cut"] };
  let greeted = false;

  const open = (finding) =>
    !editor.removedAt((finding.start + finding.end) / 2).some((kind) => REMOVES[finding.where]?.includes(kind));

  function show(finding) {
    if (finding.where === "speech") editor.visit(finding.start, finding.end);
    else if (finding.where === "slide") cursor.goTo((finding.start + finding.end) / 2);
  }

  function stretchOf({ where, start, end }) {
    const words = where === "speech" ? transcript.words.filter((word) => word.end > start && word.start < end) : [];
    return words.length ? editor.stretchAround(words) : { start, end };
  }

  editor.on("lecture", (lecture) => {
    const findings = lecture.private.filter(open);
    const left = findings.length + lecture.problems.length;
    checked.checked = lecture.checked;
    section.hidden = !findings.length;
    document.getElementById("all-clear").hidden = left > 0;
    editor.countPane("review", left).classList.add("danger");
    editor.showProblems(lecture.problems);
    editor.showRows(list, "finding", findings, (row, { where, start, kind, text }) => {
      editor.fill(row, { time: REMOVES[where] ? clock(start) : "In the notes", kind, text });
      for (const name of ["cut", "mute", "hide"]) command(row, name, { hidden: !REMOVES[where]?.includes(name) });
    });
    if (left && !greeted) editor.openPane("review");
    greeted = true;
  });

  // Each decision leads on to the next finding.
  const deciding = (decide) => (finding, button) => {
    const position = [...list.children].indexOf(button.closest("li"));
    decide(finding);
    const next = list.children[position] ?? list.lastElementChild;
    if (!next) return editor.enterPane("text");
    command(next, "show").focus();
    return show(next.item);
  };
  const removing = (kind) => deciding((finding) => editor.edit("remove", { kind, ...stretchOf(finding) }));
  editor.onCommand(list, {
    show,
    accept: deciding(({ id }) => editor.edit("accept-private", { item: id })),
    cut: removing("cut"),
    mute: removing("mute"),
    hide: removing("hide"),
  });
  const step = (sibling) => (event) => {
    const row = event.target.closest("li")[sibling];
    if (!row) return;
    command(row, "show").focus();
    show(row.item);
  };
  editor.onKeys(list, { ArrowUp: step("previousElementSibling"), ArrowDown: step("nextElementSibling") });
  editor.on("enter", (name) => name === "review" && list.firstElementChild && show(list.firstElementChild.item));

  checked.addEventListener("change", () => editor.edit("checked", { checked: checked.checked }));
  editor.onCommand(document.getElementById("text"), {
    index: () =>
      cursor.words.length && editor.edit("index-add", { term: editor.stripped(transcript.textOf(cursor.words))[1] }),
  });
})();
