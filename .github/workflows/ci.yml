name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      # The test of a full disk mounts a small one in a user namespace, which Ubuntu restricts.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-15, windows-2022]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo run --locked -p judge
      - run: cargo test --locked --workspace --no-fail-fast
