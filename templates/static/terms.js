// Narrows the index as you type. A long index has several pages, whose terms are fetched on first use.
"use strict";

(() => {
  const { text, loadScript } = window.sitegen;
  const input = document.getElementById("term-filter");
  if (!input) return;
  const ELSEWHERE_SHOWN = 100;
  const fold = (words) => words.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const terms = [...document.querySelectorAll(".term")].map((element) => ({
    element,
    key: fold(element.firstElementChild.textContent),
  }));
  const elsewhere = document.querySelector("#elsewhere ul");
  let others = [];
  let loading;

  function filter() {
    const query = fold(input.value.trim());
    for (const { element, key } of terms) element.hidden = !key.includes(query);
    for (const letter of document.querySelectorAll(".letter")) {
      letter.hidden = !letter.querySelector(".term:not([hidden])");
    }
    const found = query ? others.filter(({ key }) => key.includes(query)) : [];
    if (elsewhere) {
      found.sort((a, b) => b.key.startsWith(query) - a.key.startsWith(query));
      elsewhere.replaceChildren(...found.slice(0, ELSEWHERE_SHOWN).map(item));
      elsewhere.parentElement.hidden = !found.length;
    }
    const count = found.length + terms.filter(({ element }) => !element.hidden).length;
    input.nextElementSibling.textContent = query && text("find_count", { count });
  }

  function item({ term, href }) {
    const element = document.createElement("li");
    element.append(Object.assign(document.createElement("a"), { href, textContent: term, dir: "auto" }));
    return element;
  }

  async function loadOthers() {
    await loadScript("lookup.js");
    others = window.sitegen.terms
      .filter(([, href]) => !href.startsWith(`${elsewhere.dataset.page}#`))
      .map(([term, href]) => ({ term, href, key: fold(term) }));
    filter();
  }

  input.addEventListener("input", () => {
    filter();
    if (elsewhere) loading ??= loadOthers();
  });

  // A letter or a related term may be among those filtered out.
  document.addEventListener("click", ({ target }) => {
    if (!input.value || !target.closest("a[href^='#']")) return;
    input.value = "";
    filter();
  });
})();
