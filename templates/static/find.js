// Finding within the lecture, by typed words or by its keywords.
"use strict";

(() => {
  const { player, media, root, text, positionAt } = window.sitegen;
  const search = window.SitegenSearch;
  const form = document.querySelector(".find");
  if (!form) return;
  const input = form.querySelector("input");
  const status = form.querySelector("output");
  const steps = form.querySelectorAll("button");
  const elements = {
    speech: player.sentences.map(({ element }) => element),
    chapter: document.querySelectorAll("#transcript h3 bdi"),
    slide: document.querySelectorAll("#slides a"),
  };
  // Only what is near the view is marked up, so a common word in a long lecture costs little.
  const waiting = new Map();
  const nearView = new IntersectionObserver(
    (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && markUp(target)),
    { root: document.querySelector("#transcript .scroller"), rootMargin: "200%" },
  );
  let hits = [];
  let position = -1;
  let latest = 0;

  function markUp(paragraph) {
    for (const hit of waiting.get(paragraph) ?? []) {
      hit.element.replaceChildren(search.highlight(hit.text, hit.marks));
      hit.markedUp = true;
    }
    waiting.delete(paragraph);
    nearView.unobserve(paragraph);
  }

  function show(found, message) {
    nearView.disconnect();
    waiting.clear();
    for (const { element, markedUp, text: plain } of hits) {
      element.classList.remove("found", "chosen");
      if (markedUp) element.textContent = plain;
    }
    hits = found.map((hit) => ({ ...hit, element: elements[hit.kind][hit.index] })).filter((hit) => hit.element);
    position = -1;
    for (const hit of hits) {
      if (hit.kind === "slide") {
        hit.element.classList.add("found");
        continue;
      }
      const paragraph = hit.element.closest("p, h3");
      waiting.set(paragraph, [...(waiting.get(paragraph) ?? []), hit]);
      nearView.observe(paragraph);
    }
    // Marks that would overlap are drawn once.
    const apart = new Map(hits.map((hit) => [Math.round((hit.start / player.duration) * 300), hit]));
    player.mark("hits", [...apart.values()]);
    status.textContent = message ?? text("find_count", { count: hits.length });
    for (const step of steps) step.hidden = !hits.length;
  }

  // Resolves to whether these are still the latest results.
  async function find(query) {
    const turn = ++latest;
    try {
      const found = query.trim() ? await search.inLecture(root, player.slug, query) : [];
      if (turn === latest) show(found, query.trim() ? undefined : "");
    } catch {
      show([], text("search_failed"));
    }
    return turn === latest;
  }

  function step(direction) {
    if (!hits.length) return;
    hits[position]?.element.classList.remove("chosen");
    const from = position < 0 ? hits.findLastIndex(({ start }) => start < media.currentTime - 0.5) : position;
    position = (from + (position < 0 && direction < 0 ? 0 : direction) + hits.length) % hits.length;
    hits[position].element.classList.add("chosen");
    status.textContent = text("find_position", { position: position + 1, count: hits.length });
    player.go(hits[position].start);
  }

  let searching;
  input.addEventListener("input", async () => {
    if (!(await (searching = find(input.value)))) return;
    const spoken = hits.filter(({ kind }) => kind !== "slide");
    const next = spoken[positionAt(spoken, media.currentTime - 1) + 1] ?? spoken[0];
    if (!next) return;
    player.holdTranscript();
    player.revealInTranscript(next.element);
  });
  input.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    await searching;
    step(event.shiftKey ? -1 : 1);
  });
  for (const button of steps) button.addEventListener("click", () => step(Number(button.value)));

  // A keyword leads to its explanation first, and to its next mention on each further click.
  let keyword;
  let mention;
  document.getElementById("keywords")?.addEventListener("click", (event) => {
    const link = event.target.closest("[data-times]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const times = link.dataset.times.split(" ").map(Number);
    mention = link === keyword ? (mention + 1) % times.length : 0;
    if (link !== keyword) {
      keyword?.removeAttribute("aria-current");
      keyword?.querySelector("small")?.replaceChildren(keyword.dataset.times.split(" ").length);
      keyword = link;
      link.ariaCurrent = true;
      input.value = link.querySelector("bdi").textContent;
      searching = find(input.value);
    }
    link.querySelector("small")?.replaceChildren(`${mention + 1}/${times.length}`);
    player.go(times[mention]);
  });

  player.focusFind = () => {
    player.openTab("transcript");
    input.select();
    input.focus();
  };

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) searching = find(input.value);
})();
