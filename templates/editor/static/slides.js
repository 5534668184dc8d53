// The slides: correcting a heading or text, dropping a false one, and removing one from the recording.
"use strict";

(() => {
  const { editor, player, media, clock, root, positionAt } = window.sitegen;
  const { cursor, transcript, command } = editor;
  const pane = document.getElementById("pictures");
  const strip = pane.querySelector(".strip");
  const tools = document.getElementById("slide-tools");
  const middle = ({ start, end }) => (start + end) / 2;
  let chosen = 0;

  function showTools() {
    const row = strip.children[chosen];
    tools.hidden = !row;
    if (!row) return;
    const slide = row.item;
    const { start, end } = slide;
    row.firstElementChild.checked = true;
    editor.bind(document.getElementById("slide-title"), slide.title, (title) =>
      editor.edit("slide", { start, was: slide.title, title: editor.tidy(title) }),
    );
    editor.bind(document.getElementById("slide-text"), slide.text, (text) =>
      editor.edit("slide", { start, was: slide.text, text }),
    );
    editor.removalButtons(tools, { start, end }, [middle(slide)]);
    command(tools, "drop", {
      label: slide.dropped ? "It is a slide" : "Not a slide",
      onclick: () => editor.edit("slide-drop", { start, dropped: !slide.dropped }),
    });
    command(tools, "split", { onclick: () => editor.startChapter(transcript.sentenceAt(start)?.start ?? start) });
  }

  function choose(position) {
    chosen = Math.max(0, position);
    showTools();
    const row = strip.children[chosen];
    if (row) strip.scrollLeft = row.offsetLeft - (strip.clientWidth - row.offsetWidth) / 2;
  }

  const slideAt = (time) => positionAt(editor.lecture?.slides ?? [], time);

  editor.on("lecture", ({ slides }) => {
    document.getElementById("no-slides").hidden = slides.length > 0;
    strip.hidden = !slides.length;
    editor.showRows(strip, "slide-choice", slides, (row, slide, position) => {
      const removed = editor.removedAt(middle(slide)).find((kind) => kind !== "mute");
      const state = slide.dropped ? "Not a slide" : (editor.REMOVED[removed] ?? "");
      editor.fill(row, { time: clock(slide.start), title: slide.title || `Slide ${position + 1}`, state });
      row.classList.toggle("struck", Boolean(state));
      const picture = row.querySelector("img");
      if (slide.image && picture.getAttribute("src") !== root + slide.image) picture.src = root + slide.image;
    });
    choose(pane.contains(document.activeElement) ? Math.min(chosen, slides.length - 1) : slideAt(media.currentTime));
  });

  strip.addEventListener("change", ({ target }) => {
    choose([...strip.children].indexOf(target.parentElement));
    cursor.goTo(target.parentElement.item.start);
  });
  player.watch(slideAt, (position) => editor.lecture && !pane.contains(document.activeElement) && choose(position));
  editor.on("enter", (name) => {
    if (name !== "pictures") return;
    choose(chosen);
    strip.querySelector(":checked")?.focus();
  });
})();
