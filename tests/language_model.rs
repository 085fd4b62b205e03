//! How the command line gets the language model, and what it does without it.
#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const ESSAY: &str = "demo/documents/borrowed-passage.txt";

fn seamline() -> Command {
    Command::new(env!("CARGO_BIN_EXE_seamline"))
}

/// Runs `detect` with an empty cache, and a hub of our own that gives one `response`. Also gives the path
/// that the hub was asked for.
fn with_hub(
    response: &'static str,
    cache: &Path,
    more: &[&str],
) -> (Output, std::sync::mpsc::Receiver<String>) {
    let (hub, (asked, paths)) = (TcpListener::bind("127.0.0.1:0").unwrap(), std::sync::mpsc::channel());
    let address = format!("http://{}", hub.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = hub.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        asked.send(lines.collect::<Vec<_>>().swap_remove(0)).unwrap();
        stream.write_all(response.as_bytes()).unwrap();
    });
    let mut command = seamline();
    command.args(["detect", ESSAY, "--json"]).args(more).env("SEAMLINE_CACHE", cache);
    (command.env("HF_ENDPOINT", address).env("NO_PROXY", "127.0.0.1").output().unwrap(), paths)
}

fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

const NOT_FOUND: &str = "HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n";

#[test]
fn without_the_right_files_the_light_profile_answers_and_says_so() {
    let wrong_file = "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n{}";
    for (response, reason) in
        [(NOT_FOUND, "could not be downloaded"), (wrong_file, "tokenizer.json is damaged")]
    {
        let cache = TempDir::new().unwrap();
        let (output, asked) = with_hub(response, cache.path(), &[]);
        let notice = String::from_utf8_lossy(&output.stderr);
        assert!(notice.contains("Answering with prose-light") && notice.contains(reason), "{notice}");
        assert_eq!(json(&output)["profile"], "prose-light");
        assert!(asked.recv().unwrap().contains("/HuggingFaceTB/SmolLM2-135M/resolve/93efa2f0"));
        assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
    }
}

#[test]
fn the_light_profile_asks_nothing_of_the_hub() {
    let (output, asked) = with_hub(NOT_FOUND, TempDir::new().unwrap().path(), &["--profile", "prose-light"]);
    assert_eq!(json(&output)["paragraph-authors"], serde_json::json!([1, 1, 1, 1, 2, 2, 1, 1]));
    assert!(output.stderr.is_empty() && asked.try_recv().is_err());
}

#[test]
fn a_folder_takes_the_place_of_the_hub_and_must_be_whole() {
    let (folder, cache) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    assert!(seamline().args(["model", "-o"]).arg(folder.path()).status().unwrap().success());
    let from_folder = || with_hub(NOT_FOUND, cache.path(), &["--model", folder.path().to_str().unwrap()]);
    let (output, asked) = from_folder();
    assert_eq!(json(&output)["profile"], "prose");
    assert_eq!(json(&output), json(&seamline().args(["detect", ESSAY, "--json"]).output().unwrap()));
    assert!(asked.try_recv().is_err());

    fs::write(folder.path().join("smollm2-3.safetensors"), "cut off").unwrap();
    let (output, _) = from_folder();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains(folder.path().to_str().unwrap()));
}
