"use strict";

document.getElementById("print").addEventListener("click", async () => {
  await Promise.allSettled([...document.images].map((picture) => picture.decode()));
  print();
});
