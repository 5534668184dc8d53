// Corrections that no longer fit, and whatever else went wrong, each with what can be done about it.
"use strict";

(() => {
  const { editor, clock, player } = window.sitegen;
  const section = document.getElementById("problems");

  editor.showProblems = (problems) => {
    section.hidden = !problems.length;
    editor.showRows(section.querySelector(".rows"), "problem", problems, (row, { message, line, time, actions }) => {
      editor.fill(row, { message, line, time: Boolean(player) && time !== null && clock(time) });
      for (const name of ["keep", "discard"]) editor.command(row, name, { hidden: !actions.includes(name) });
    });
  };

  const settle = (action) => (problem) =>
    editor.server.send({ op: "problem", lecture: player?.slug, problem: problem.id, action });
  editor.onCommand(section, {
    keep: settle("keep"),
    discard: settle("discard"),
    show: ({ time }) => editor.visit(time, time + 3),
  });
})();
