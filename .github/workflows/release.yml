# Builds a wheel and an archive for each system, and tries each wheel. It publishes nothing: take them from the run.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, target: x86_64-unknown-linux-gnu}
          - {os: windows-latest, target: x86_64-pc-windows-msvc}
          - {os: macos-latest, target: aarch64-apple-darwin}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the build tools
        run: |
          rustup update --no-self-update stable
          python -m pip install maturin
      - name: Build
        run: python scripts/package ${{ matrix.target }}
      - name: Install the wheel, and check a submission against a kit
        run: python scripts/check-package wheel
      - uses: actions/upload-artifact@v4
        with:
          name: tictac-${{ matrix.target }}
          path: target/dist/*
          if-no-files-found: error
