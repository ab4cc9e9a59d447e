"""Benchmarks. Each module named bench_NAME has a function run(bench: Bench) -> None."""
