"use strict";

(() => {
  const pictures = [...document.images];
  const loadPictures = () => pictures.forEach((picture) => (picture.loading = "eager"));

  addEventListener("beforeprint", loadPictures);
  document.getElementById("print").addEventListener("click", async () => {
    loadPictures();
    await Promise.allSettled(pictures.map((picture) => picture.decode()));
    print();
  });
})();
