// The lecture being edited, and the site's player kept in step with it.
"use strict";

(() => {
  const { editor, player, media, root } = window.sitegen;
  const { server } = editor;
  const LEAD_IN = 1.5;
  const LEAD_OUT = 0.7;
  let saved;
  let stopAt = Infinity;

  editor.edit = (op, fields) => server.send({ op, lecture: player.slug, ...fields });

  // Plays a place with a little of what surrounds it, and stops.
  editor.hear = (start, end) => {
    player.seek(start - LEAD_IN);
    stopAt = end + LEAD_OUT;
    player.play();
  };
  editor.playOn = () => (stopAt = Infinity);
  editor.isHearing = () => stopAt < Infinity;
  editor.pause = () => media.paused || media.pause();
  media.addEventListener("pause", () => media.paused && editor.playOn());
  player.watch(
    (time) => time >= stopAt,
    (over) => over && editor.pause(),
  );

  // A slide's heading as a chapter's title: without its section's number.
  editor.headingOf = (slide) => slide.title.replace(/^\d+(\.\d+)*[.)]\s+/, "");

  // The kinds of removal that hold at a time.
  editor.removedAt = (time) =>
    editor.lecture.removals.filter(({ start, end }) => start <= time && time < end).map(({ kind }) => kind);

  function show() {
    if (!saved) return;
    const lecture = (editor.lecture = editor.withWaitingEdits(saved));
    const slides = lecture.slides.map((slide) => ({ ...slide, image: slide.image && root + slide.image }));
    player.change({ chapters: lecture.chapters, slides });
    editor.emit("lecture", lecture);
  }

  function receive(lecture) {
    const converted = saved?.media.state === "converting" && lecture.media.state === "ready";
    const prepared = saved && saved.state !== "ready" && lecture.state === "ready";
    // The player was made for a recording that was not there yet.
    if (prepared) return location.reload();
    if (converted) {
      document.getElementById("failed").hidden = true;
      media.load();
    }
    saved = lecture;
    const next = document.getElementById("next-lecture");
    Object.assign(next, { hidden: !lecture.next, href: editor.lectureAddress(lecture.next) });
    if (lecture.media.state === "converting") {
      document.getElementById("failed").textContent = "Making a copy that the browser can play…";
    }
    return show();
  }

  server.follow(
    `lectures/${encodeURIComponent(player.slug)}`,
    receive,
    ({ lecture }) => lecture?.slug === player.slug && lecture,
  );
  editor.on("waiting", show);
  editor.on("answered", ({ refusal }) => refusal && show());
})();
