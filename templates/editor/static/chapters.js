// The chapters: titles, starts, parts and key phrases, and how many there are.
"use strict";

(() => {
  const { editor, player, media, clock } = window.sitegen;
  const { transcript, cursor, command, tidy } = editor;
  const pane = document.getElementById("outline");
  const list = pane.querySelector("ol");
  const tools = document.getElementById("chapter-tools");
  const rows = editor.typedList(list, ({ start }) => {
    cursor.goTo(start);
    showTools();
  });
  // A slide that comes up this near a start names the chapter.
  const SLIDE_SECONDS = 10;
  const chapters = () => editor.lecture.chapters;
  const current = () => rows.current.item;

  function rename({ start, title: was }, typed) {
    const title = tidy(typed);
    // A new chapter has no title until the server has given it one.
    if (title && title !== was) editor.edit("chapter-title", { start, title, was: was || undefined });
    else show();
  }

  // The runners-up, then the headings of the chapter's slides.
  function otherTitles({ start, end, title, alternatives }) {
    const slides = editor.lecture.slides.filter(
      (slide) => !slide.dropped && slide.end > start + 2 && slide.start < end - 2,
    );
    const titles = [title, ...alternatives, ...slides.map(editor.headingOf)].filter(Boolean);
    const first = (text, position) =>
      titles.findIndex((other) => editor.folded(other) === editor.folded(text)) === position;
    return titles
      .filter(first)
      .filter((text) => text !== title)
      .slice(0, 6);
  }

  function showTools() {
    const open = Boolean(rows.current) && pane.classList.contains("entered");
    tools.hidden = !open;
    if (!rows.current) return;
    if (tools.parentElement !== rows.current) rows.current.append(tools);
    const chapter = current();
    const { start } = chapter;
    editor.offer(tools.firstElementChild, otherTitles(chapter), (title) => {
      rename(chapter, title);
      rows.step(1);
    });
    editor.bind(document.getElementById("keyphrases"), chapter.keyphrases.join(", "), (typed) =>
      editor.edit("chapter-keyphrases", {
        start,
        was: chapter.keyphrases,
        keyphrases: typed
          .split(/[,、，]/)
          .map(tidy)
          .filter(Boolean),
      }),
    );
    editor.bind(document.getElementById("part"), chapter.part, (typed) =>
      editor.edit("chapter-part", { start, was: chapter.part, part: tidy(typed) }),
    );
    command(tools, "merge", { disabled: chapter === chapters()[0] });
    command(tools, "earlier", { disabled: !nearbySentence(chapter, -1) });
    command(tools, "later", { disabled: !nearbySentence(chapter, 1) });
  }

  function show() {
    const { chapter_levels: levels } = editor.lecture;
    const focused = list.contains(document.activeElement);
    // Rows must not change places under a title that is being typed.
    if (focused && editor.isBeingTyped(document.activeElement)) return;
    const was = rows.current?.item;
    const sameCount = list.children.length === chapters().length;
    editor.showRows(list, "chapter-row", chapters(), (row, chapter, position) => {
      editor.fill(row, {
        part: chapter.part,
        number: position + 1,
        time: clock(chapter.start),
        phrases: chapter.keyphrases.join(" · "),
      });
      const field = Object.assign(row.querySelector("textarea"), { ariaLabel: `Title of chapter ${position + 1}` });
      field.dataset.offered = "";
      editor.bind(field, chapter.title, (typed) => rename(chapter, typed));
    });
    const staying =
      was && sameCount ? rows.current : list.children[Math.max(0, player.chapterAt(was?.start ?? media.currentTime))];
    rows.choose(staying);
    showTools();
    if (focused && !staying?.contains(document.activeElement)) rows.focus();
    pane.querySelector("output").value = chapters().length;
    command(pane, "fewer", { disabled: !levels?.some((count) => count < chapters().length) });
    command(pane, "more", { disabled: !levels?.some((count) => count > chapters().length) });
  }
  editor.on("lecture", show);

  // Whether the chapter can start at `time` without passing a neighbour.
  function fits(chapter, time) {
    const before = chapters()[chapters().indexOf(chapter) - 1];
    return Boolean(before) && time > before.start && time < chapter.end && time !== chapter.start;
  }

  function nearbySentence(chapter, direction) {
    const first = transcript.sentences.indexOf(transcript.sentenceAt(chapter.start));
    const sentence = transcript.sentences[first + direction];
    return sentence && fits(chapter, sentence.start) ? sentence : undefined;
  }

  function move(chapter, to) {
    editor.edit("chapter-move", { start: chapter.start, to });
    cursor.goTo(to);
  }

  // Leaves the new chapter's title selected, to be typed over or taken from the offers.
  editor.startChapter = (at) => {
    const slide = editor.lecture.slides.find(
      ({ start, title, dropped }) => title && !dropped && Math.abs(start - at) < SLIDE_SECONDS,
    );
    const title = slide && editor.headingOf(slide);
    const opening = transcript.sentenceAt(at);
    const existing = chapters().find(
      ({ start }) => start === at || (opening && transcript.sentenceAt(start) === opening),
    );
    if (!existing) editor.edit("chapter-split", { at, title });
    editor.openPane("outline");
    rows.focus(list.children[player.chapterAt(existing?.start ?? at)]);
  };

  const levels = () => editor.lecture.chapter_levels;
  editor.onCommand(pane, {
    fewer: () => editor.edit("chapter-level", { level: levels().findLastIndex((count) => count < chapters().length) }),
    more: () => editor.edit("chapter-level", { level: levels().findIndex((count) => count > chapters().length) }),
    earlier: () => move(current(), nearbySentence(current(), -1).start),
    later: () => move(current(), nearbySentence(current(), 1).start),
    merge() {
      const { start } = current();
      editor.edit("chapter-merge", { start });
      // The next chapter is the next to be judged.
      const next = chapters().findIndex((chapter) => chapter.start > start);
      rows.focus(list.children[next] ?? list.lastElementChild);
    },
  });

  editor.onCommand(document.getElementById("text"), {
    split: () => cursor.words.length && editor.startChapter(cursor.words[0].sentence.start),
    "move-here"() {
      const time = cursor.words[0]?.sentence.start;
      const distance = ({ start }) => Math.abs(start - time);
      const [nearest] = chapters()
        .slice(1)
        .sort((one, other) => distance(one) - distance(other));
      if (nearest && fits(nearest, time)) move(nearest, time);
      else editor.say("No chapter’s start can move here.");
    },
  });

  transcript.container.addEventListener("click", ({ target }) => {
    const heading = target.closest("h3");
    if (!heading) return;
    editor.openPane("outline");
    rows.focus(list.children[heading.dataset.number - 1]);
  });
  editor.on("enter", (name) => name === "outline" && rows.focus());

  // The tools show only while the author is in this pane; otherwise the list follows the transcript.
  for (const name of ["focusin", "click"]) {
    document.addEventListener(name, () => {
      pane.classList.toggle("entered", list.contains(document.activeElement));
      if (editor.lecture) showTools();
    });
  }
  editor.on("selection", () => {
    const [{ start, end }] = cursor.words;
    const row = list.children[player.chapterAt((start + end) / 2)];
    if (!row || row === rows.current || pane.contains(document.activeElement)) return;
    rows.choose(row);
    row.scrollIntoView({ block: "nearest" });
  });
})();
