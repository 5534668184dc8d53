// The viewer's progress through the course.
"use strict";

// Going back shows a kept copy of the page, which must be brought up to date too.
addEventListener("pageshow", () => {
  const { recall, text } = window.sitegen;
  const cards = [...document.querySelectorAll(".card")];
  const progress = (card) => recall(`lecture:${card.dataset.slug}`);

  for (const card of cards.filter(progress)) {
    const { time, finished } = progress(card);
    const percent = finished ? 100 : Math.min(99, Math.round((time / card.dataset.duration) * 100));
    card.style.setProperty("--watched", `${percent}%`);
    const label = card.querySelector(".watched");
    label.textContent = text(finished ? "watched" : "watched_part", { percent });
    label.hidden = !percent;
  }

  const last = cards.findIndex((card) => card.dataset.slug === recall("last"));
  const next = last >= 0 && cards.slice(last).find((card) => !progress(card)?.finished);
  const button = document.getElementById("continue");
  if (next && button) {
    const link = next.querySelector("h3 a");
    button.href = link.href;
    button.lastElementChild.textContent = text("continue", { title: link.textContent });
  }
});
