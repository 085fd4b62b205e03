// The start of every worker. It runs from a blob, so the page's content security policy binds it.
// The first message names its program; that program then takes over `onmessage`.
self.onmessage = async ({ data: base }) => {
  try {
    importScripts(`${base}.js`);
    await wasm_bindgen({ module_or_path: `${base}_bg.wasm` });
    postMessage([true, null]);
  } catch (error) {
    postMessage([false, `a part of Seamline could not be loaded (${error.message})`]);
  }
};
