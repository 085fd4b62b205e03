//! Gives each view an address, and keeps the user's place in it.

use gloo::events::EventListener;
use gloo::utils::{document, history, window};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::Shared;
use super::browser::focus;
use super::draft::Origin;
use super::state::Action;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Analyse,
    Class,
    /// One of the class, by its index.
    Essay(usize),
    Attribute,
    Evaluate,
    Build,
}

impl Default for View {
    /// The one in the address bar.
    fn default() -> Self {
        let address = window().location().hash().unwrap_or_default();
        let essay =
            address.strip_prefix("#class/").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let tab = || Self::TABS.into_iter().find(|tab| tab.address() == address);
        essay.map(Self::Essay).or_else(tab).unwrap_or(Self::Analyse)
    }
}

impl View {
    pub const TABS: [Self; 5] = [Self::Analyse, Self::Class, Self::Attribute, Self::Evaluate, Self::Build];

    /// That of its tab.
    pub fn name(self) -> &'static str {
        match self {
            Self::Analyse => "Analyse",
            Self::Class | Self::Essay(_) => "Class",
            Self::Attribute => "Attribute",
            Self::Evaluate => "Evaluate",
            Self::Build => "Build",
        }
    }

    /// It never holds a file's name, since the browser keeps addresses in its history.
    fn address(self) -> String {
        match self {
            Self::Analyse => String::new(),
            Self::Essay(index) => format!("#class/{}", index + 1),
            tab => format!("#{}", tab.name().to_ascii_lowercase()),
        }
    }
}

/// The id of the button that opens an essay.
pub fn essay_id(index: usize) -> String {
    format!("essay-{index}")
}

/// The id of the heading of the open document.
pub const TITLE: &str = "title";

/// Follows `view` with the address, and the address with `view`. `resolve` gives the view that is shown when
/// another is asked for. A view is scrolled to where it was left, unless the document's `origin` is new.
#[hook]
pub fn use_address(
    view: View,
    origin: Shared<Origin>,
    resolve: Callback<View, View>,
    send: Callback<Action>,
) {
    // How far each view was scrolled. The last is the one that is shown.
    let places = use_mut_ref(Vec::<((View, Shared<Origin>), f64)>::new);
    use_effect_with((), {
        let places = places.clone();
        move |()| {
            let _ = js_sys::Reflect::set(&history(), &"scrollRestoration".into(), &"manual".into());
            let moved =
                EventListener::new(&window(), "popstate", move |_| send.emit(Action::Show(View::default())));
            let scrolled = EventListener::new(&window(), "scroll", move |_| {
                places
                    .borrow_mut()
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.1 = window().scroll_y().unwrap_or(0.0));
            });
            move || drop((moved, scrolled))
        }
    });
    use_effect_with((view, origin), move |key| {
        // Addresses are otherwise relative to the folder of the release.
        let location = window().location();
        let address = [location.pathname(), location.search(), Ok(view.address())]
            .map(Result::unwrap_or_default)
            .concat();
        let _ = match resolve.emit(View::default()) == view {
            true => history().replace_state_with_url(&JsValue::NULL, "", Some(&address)),
            false => history().push_state_with_url(&JsValue::NULL, "", Some(&address)),
        };
        let topic = if view == View::Analyse { "see where the author changes" } else { view.name() };
        document().set_title(&format!("Seamline: {topic}"));

        let (before, top) = {
            let mut places = places.borrow_mut();
            let before = places.last().map(|last| last.0.0);
            let top = places.iter().find(|place| place.0 == *key).map_or(0.0, |place| place.1);
            places.retain(|place| place.0.0 != view && !matches!(place.0.0, View::Essay(_)));
            places.push((key.clone(), top));
            (before, top)
        };
        window().scroll_to_with_x_and_y(0.0, top);
        match (before, view) {
            (Some(View::Essay(index)), View::Class) => focus(&essay_id(index)),
            (Some(View::Class), View::Essay(_)) => focus(TITLE),
            _ => {}
        }
    });
}
