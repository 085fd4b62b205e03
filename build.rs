//! Lists the weight files in `models/`, so that the command line has all of them built in.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=models");
    let mut entries = Vec::new();
    for file in fs::read_dir("models")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".safetensors") {
            entries.push(format!(
                r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/models/", {name:?})))"#
            ));
        }
    }
    entries.sort();
    let list = Path::new(&env::var("OUT_DIR")?).join("weight_files.rs");
    Ok(fs::write(list, format!("&[{}]", entries.join(",\n")))?)
}
