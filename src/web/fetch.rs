//! Seamline's own files. The page fetches them all, so that what it has kept for offline use is found.

use gloo::utils::window;
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ReadableStreamDefaultReader, Response};

use super::browser::message;

/// The bytes of a file, which never pass through the page's own memory. An error names the file.
pub async fn fetch(file: &str, mut on_chunk: impl FnMut(usize)) -> Result<Uint8Array, String> {
    let read = async {
        let response: Response = JsFuture::from(window().fetch_with_str(file)).await?.unchecked_into();
        let body = response.body().filter(|_| response.ok());
        let body = body.ok_or(format!("the server answered {}; reload the page", response.status()))?;
        let (reader, chunks) = (ReadableStreamDefaultReader::new(&body)?, Array::new());
        while let Ok(chunk) =
            Reflect::get(&JsFuture::from(reader.read()).await?, &"value".into())?.dyn_into::<Uint8Array>()
        {
            on_chunk(chunk.length() as usize);
            chunks.push(&chunk);
        }
        Ok(Uint8Array::new(&JsFuture::from(Blob::new_with_u8_array_sequence(&chunks)?.array_buffer()).await?))
    };
    read.await.map_err(|error: JsValue| format!("{file}: {}", message(error)))
}
