// Starts the page. Opened from the disk, it leaves the advice in index.html standing.
if (location.protocol !== "file:") {
  const main = document.getElementById("unserved");
  const [title, advice] = main.children;
  main.hidden = true;
  import("./page.js")
    .then((page) => page.default())
    .catch((error) => {
      title.textContent = "Seamline could not start";
      advice.textContent = `It needs a current browser with WebAssembly SIMD, and all of its files. The browser said: ${error.message}`;
      main.hidden = false;
    });
}
