// When the element with the focus is removed, hidden or disabled, the focus goes to the nearest part of the page
// that held it. Left to the browser, it would go to the body, and a keyboard user would start again from the top.
addEventListener("seamline-started", () => {
  let path = [];
  const isUsable = (element) => element.isConnected && !element.disabled && element.getClientRects().length > 0;
  const app = document.getElementById("app");
  app.addEventListener("focusin", (event) => (path = event.composedPath().filter((node) => node instanceof HTMLElement)));

  new MutationObserver(() => {
    const [last] = path;
    if (!last || ![last, document.body].includes(document.activeElement)) return;
    // This much is known without laying the page out.
    if (last.isConnected && !last.disabled && !last.closest("[hidden]")) return;
    const heir = path.find(isUsable);
    if (heir?.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  }).observe(app, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
});
