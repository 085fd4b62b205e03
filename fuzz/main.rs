//! Runs the target that `TARGET` names under libFuzzer.
#![no_main]

use std::sync::LazyLock;

use seamline::fuzz::{ALL, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap_or_default();
    ALL.into_iter().find(|target| target.0 == name).expect("TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
