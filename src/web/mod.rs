//! The page: Yew views, drops, and the pool of workers that does all heavy work.

mod address;
mod analyse;
mod app;
mod attribute;
mod browser;
mod build;
mod case;
mod class;
mod components;
mod demo;
mod downloads;
mod draft;
mod drops;
mod evaluate;
mod fetch;
mod files;
mod paper;
mod pool;
mod services;
mod state;
mod task;
mod undo;
pub mod worker;

use std::ops::Deref;
use std::rc::Rc;

/// Replaces the page's placeholder with the app.
pub fn start() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}

/// A large value that is equal only to itself, so that Yew compares it at no cost.
#[derive(Debug, Default)]
struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T: Clone> Shared<T> {
    /// The value, to change it. Those who still hold the old one keep it, and it is no longer equal to theirs.
    fn make_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
