//! Small wrappers around browser APIs.

use gloo::file::{Blob, BlobContents, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlAnchorElement;

use crate::report::Stamp;

/// What a thrown value says.
pub fn message(error: JsValue) -> String {
    let text = js_sys::Reflect::get(&error, &"message".into()).ok().and_then(|message| message.as_string());
    text.or(error.as_string()).unwrap_or_else(|| "an unknown error".to_owned())
}

/// Saves `contents` as a file.
pub fn download(name: &str, contents: impl BlobContents) {
    let url = ObjectUrl::from(Blob::new_with_options(contents, Some("application/octet-stream")));
    if let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The address must outlive the start of the download.
    Timeout::new(60_000, move || drop(url)).forget();
}

/// Whether `text` reached the clipboard, which a page that is not served securely does not have.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context()
        && wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text))
            .await
            .is_ok()
}

/// Scrolls the element with this id to the top, and moves the focus there.
pub fn go_to(id: &str) {
    document().get_element_by_id(id).inspect(|element| element.scroll_into_view());
    focus(id);
}

/// Moves the focus to the element with this id. The page scrolls only if that is out of view.
pub fn focus(id: &str) {
    let _ = document()
        .get_element_by_id(id)
        .map(|element| element.unchecked_into::<web_sys::HtmlElement>().focus());
}

/// This version of Seamline, and the present time.
pub fn stamp() -> Stamp {
    Stamp::at(js_sys::Date::new_0().to_iso_string().into())
}

/// Tells the scripts in `static/` how far the page has got.
pub fn announce(event: &str) -> Result<(), String> {
    web_sys::Event::new(event).and_then(|event| window().dispatch_event(&event)).map(drop).map_err(message)
}

/// A property of `navigator` that only some browsers have.
fn of_navigator(path: &[&str]) -> Option<JsValue> {
    path.iter()
        .try_fold(window().navigator().into(), |object, &key| js_sys::Reflect::get(&object, &key.into()).ok())
}

/// In gigabytes.
pub fn device_memory() -> Option<f64> {
    of_navigator(&["deviceMemory"])?.as_f64()
}

/// Whether a large download should wait until the user asks for it: on a phone or a tablet, with data
/// saving on, or with little memory.
pub fn is_constrained() -> bool {
    let has_no_mouse = window().match_media("(hover: none) and (pointer: coarse)").ok().flatten();
    has_no_mouse.is_some_and(|query| query.matches())
        || of_navigator(&["connection", "saveData"]).is_some_and(|saves| saves.is_truthy())
        || device_memory().is_some_and(|gigabytes| gigabytes < 4.0)
}

/// Milliseconds on a steady clock.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}
