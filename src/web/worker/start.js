
// Follows a program's own script, in a blob, so that the page's content security policy binds the worker.
// The first message is the compiled program, which then takes over `onmessage`.
self.onmessage = async ({ data: module }) => {
  try {
    await wasm_bindgen({ module_or_path: module });
    postMessage({ Done: new Uint8Array() });
  } catch (error) {
    postMessage({ Failed: `a part of Seamline could not be started (${error.message})` });
  }
};
