// Where playback is: seeking, links to a moment or a chapter, and resuming.
"use strict";

(() => {
  const { media, positionAt, recall, remember, clock, text } = window.sitegen;
  const lecture = JSON.parse(document.getElementById("lecture-data").textContent);
  const element = document.querySelector(".player");
  const resumed = document.getElementById("resumed");
  const watchers = [];

  const player = {
    ...lecture,
    element,

    seek(time) {
      media.currentTime = Math.min(Math.max(time, 0), media.duration || lecture.duration);
      if (resumed) resumed.hidden = true;
      update();
    },

    // A refusal, by the browser's autoplay rule or a pause that came first, leaves it paused.
    play: () => media.play().catch(() => {}),

    toggle: () => (media.paused ? player.play() : media.pause()),

    step: (seconds) => player.seek(media.currentTime + seconds),

    // The viewer chose this moment, as against playback running on to it.
    go(time) {
      media.dispatchEvent(new CustomEvent("go", { detail: time }));
      player.seek(time);
      player.play();
    },

    stepChapter(direction) {
      const time = media.currentTime;
      const position = direction > 0 ? player.chapterAt(time) + 1 : player.chapterAt(time - 2);
      if (position < lecture.chapters.length) player.seek(lecture.chapters[position]?.start ?? 0);
    },

    // An author's first chapter may start late; before it, this gives -1.
    chapterAt: (time) => positionAt(lecture.chapters, time),

    titleAt: (time) => (lecture.chapters[player.chapterAt(time)] ?? lecture).title,

    slideAt(time) {
      const position = positionAt(lecture.slides, time);
      return position >= 0 && time < lecture.slides[position].end + 1 ? position : -1;
    },

    // Calls `show` now, and whenever `locate` gives something new for the current time.
    watch(locate, show) {
      let last;
      const watcher = (time) => {
        const now = locate(time);
        if (now !== last) show((last = now));
      };
      watchers.push(watcher);
      watcher(media.currentTime);
    },

    // The editor changes a lecture while it plays.
    change(parts) {
      Object.assign(lecture, parts);
      Object.assign(player, parts);
      update();
    },

    update,
    parseTime,
  };
  window.sitegen.player = player;

  function update() {
    const time = media.currentTime;
    for (const watcher of watchers) watcher(time);
  }

  // "754", "754.2", "12:34", "1:02:03" or "1h2m3s".
  function parseTime(written) {
    if (/^\d+(:\d+){0,2}(\.\d+)?$/.test(written)) {
      return written.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
    }
    const parts = written && /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(written);
    return parts ? parts.slice(1).reduce((sum, part) => sum * 60 + Number(part ?? 0), 0) : undefined;
  }

  const linkedChapter = () => lecture.chapters[/^#chapter-(\d+)$/.exec(location.hash)?.[1] - 1];

  function openAtStart() {
    const linked = parseTime(new URLSearchParams(location.search).get("t")) ?? linkedChapter()?.start;
    const left = recall(`lecture:${lecture.slug}`)?.time;
    // After a reload, the address still names the moment that the visit began at.
    const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate" && left > 0;
    if (linked !== undefined && !returning) {
      player.seek(linked);
    } else if (resumed && left > 3 && left < lecture.duration - 3) {
      player.seek(left);
      resumed.firstElementChild.textContent = text("resumed", { time: clock(left) });
      resumed.hidden = false;
    }
  }

  function keepProgress() {
    const key = `lecture:${lecture.slug}`;
    // Following a link to a moment, without playing it, must not lose the viewer's place.
    let played = false;
    const save = () => {
      if (!played) return;
      const time = media.currentTime;
      remember(key, { time, finished: recall(key)?.finished || time > lecture.duration * 0.95 });
      remember("last", lecture.slug);
    };
    media.addEventListener("play", () => {
      played = resumed.hidden = true;
      save();
    });
    media.addEventListener("pause", save);
    addEventListener("pagehide", save);
    player.watch((time) => Math.floor(time / 3), save);
    resumed.querySelector("button").addEventListener("click", () => {
      player.go(0);
      element.querySelector("[data-action=play]").focus();
    });
  }

  for (const name of ["timeupdate", "seeking"]) media.addEventListener(name, update);

  addEventListener("hashchange", () => linkedChapter() && player.seek(linkedChapter().start));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-seek]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    player.go(Number(link.dataset.seek));
  });

  const fullLecture = document.getElementById("open-lecture");
  if (fullLecture) {
    player.watch(Math.floor, (time) => (fullLecture.search = time ? `?t=${time}` : ""));
    fullLecture.addEventListener("click", () => media.paused || media.pause());
  }

  openAtStart();
  if (element) keepProgress();
})();
