// What every page's scripts share. They are plain scripts because modules do not load from a disk.
"use strict";

document.documentElement.classList.add("js");

window.sitegen = (() => {
  const { root, strings } = JSON.parse(document.getElementById("site-data").textContent);
  // Courses on one host share its storage, so each key starts with the course's own path.
  const prefix = `sitegen:${new URL(root || ".", location.href).pathname}:`;

  return {
    root,

    text: (name, values = {}) => strings[name].replace(/\{(\w+)\}/g, (whole, key) => values[key] ?? whole),

    clock(time) {
      const whole = Math.floor(time);
      const two = (number) => String(number).padStart(2, "0");
      const minutes = Math.floor(whole / 60);
      const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
      return `${head}:${two(whole % 60)}`;
    },

    // Storage throws where it is blocked, as in another site's iframe; the page then just forgets.
    recall(key) {
      try {
        return JSON.parse(localStorage.getItem(prefix + key));
      } catch {
        return null;
      }
    },

    remember(key, value) {
      try {
        localStorage.setItem(prefix + key, JSON.stringify(value));
      } catch {
        // See recall.
      }
    },

    loadScript: (src) =>
      new Promise((onload, onerror) => {
        document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
      }),

    // The position of the last item that has started by `time`, or -1.
    positionAt(items, time) {
      let low = 0;
      let high = items.length;
      while (low < high) {
        const middle = (low + high) >> 1;
        // Seeking can land a hair before the time asked for.
        if (items[middle].start <= time + 0.02) low = middle + 1;
        else high = middle;
      }
      return low - 1;
    },
  };
})();
