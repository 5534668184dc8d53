// The dialogs and the download menu; links to a moment or a chapter, and the code to embed.
"use strict";

(() => {
  const { player, media, text } = window.sitegen;
  const share = document.getElementById("share");
  const published = document.querySelector("link[rel=canonical]")?.href;
  const page = published ?? location.href.split(/[?#]/)[0];
  const field = (name) => document.getElementById(`share-${name}`);

  // Without the site's address in the settings, only the browser knows where this page is.
  const embed = new URL("embed.html", page).href.replaceAll("&", "&amp;");
  field("embed").value = field("embed").value.replace('src="embed.html"', () => `src="${embed}"`);

  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => {
      field("moment").value = `${page}?t=${Math.floor(media.currentTime)}`;
      field("chapter").value = `${page}#chapter-${Math.max(1, player.chapterAt(media.currentTime) + 1)}`;
      document.getElementById(button.dataset.opens).showModal();
    });
  }

  for (const button of share.querySelectorAll(".copy button")) {
    button.addEventListener("click", () => {
      button.previousElementSibling.select();
      // Unlike navigator.clipboard, this works on the plain http of a department's own server.
      if (!document.execCommand("copy")) return;
      button.focus();
      button.textContent = text("copied");
      setTimeout(() => (button.textContent = text("copy")), 2000);
    });
  }

  const menu = document.querySelector(".menu");
  if (!menu) return;
  document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !menu.contains(relatedTarget)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
})();
