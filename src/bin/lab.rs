//! The `lab` command, for training and measuring.

fn main() -> anyhow::Result<()> {
    seamline::lab::main()
}
