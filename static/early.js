// Takes text and drops while the page's program loads, and hands them over when it has drawn its own text box.
function takeEarlyInput() {
  const early = document.getElementById("early");
  const [box, status] = [early.querySelector("textarea"), early.querySelector("[role=status]")];
  const [drops, loading] = [[], new AbortController()];
  const listen = (kind, listener) => addEventListener(kind, listener, { signal: loading.signal });
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  let [inputType, wasFocused] = ["", false];
  early.hidden = false;

  listen("focusin", () => (wasFocused = true));
  listen("input", (event) => (inputType = event.inputType));
  listen("beforeunload", (event) => box.value && event.preventDefault());
  listen("dragover", (event) => hasFiles(event) && event.preventDefault());
  listen("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The browser forgets the items when this event is over, but not their entries.
    drops.push([...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()).filter(Boolean));
    status.textContent = "Seamline is loading, and will then open your files.";
  });
  listen("seamline-started", () => {
    loading.abort();
    const own = document.querySelector("textarea[aria-label=Document]");
    own.value = box.value;
    if (wasFocused) own.focus();
    own.setSelectionRange(box.selectionStart, box.selectionEnd);
    if (box.value) own.dispatchEvent(new InputEvent("input", { inputType, bubbles: true }));
    for (const detail of drops) dispatchEvent(new CustomEvent("seamline-drop", { detail }));
  });
}
