fn main() -> anyhow::Result<()> {
    muster::dev::run()
}
