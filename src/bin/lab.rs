use seamline::lab::*;
fn main() -> anyhow::Result<()> {
    let a: Vec<String> = std::env::args().collect();
    let s = sources::read(a[1].as_ref())?;
    corpus::export(&s, &std::fs::read_to_string(&a[2])?, a[3].as_ref())
}
