// Starts the page. Opened from the disk, it leaves the advice in index.html standing.
if (location.protocol !== "file:") {
  const main = document.getElementById("unserved");
  const [title, advice] = main.children;
  const refuse = (reason) => {
    title.textContent = "Seamline could not start";
    advice.textContent = reason;
    main.hidden = false;
  };
  // A module whose one function makes a vector.
  const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  const needs = {
    WebAssembly: () => new WebAssembly.Module(Uint8Array.from(simd.slice(0, 8))),
    "WebAssembly SIMD": () => new WebAssembly.Module(Uint8Array.from(simd)),
    "Web Workers": () => Worker,
    dialogs: () => HTMLDialogElement,
  };
  const lacking = Object.keys(needs).find((name) => {
    try {
      return !needs[name]();
    } catch (error) {
      return true;
    }
  });
  if (lacking) {
    refuse(`This browser lacks ${lacking}, or has it switched off. Use a current Chrome, Edge or Firefox, or Safari 16.4 or later.`);
  } else {
    main.hidden = true;
    takeEarlyInput();
    import("./page.js")
      .then((page) => page.default())
      .catch(() => refuse("A part of it could not be loaded. Copy any text that you have typed, check your connection, and reload the page."));
    // Browsers offer this only to pages that are served securely. The others work while they are online.
    addEventListener("seamline-ready", () => {
      if ("serviceWorker" in navigator) navigator.serviceWorker.register(new URL("offline.js", location.href)).catch(() => {});
    });
  }
}
