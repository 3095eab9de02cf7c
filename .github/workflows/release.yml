name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          # The binary then needs no runtime of Visual C++.
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build the binary
        env:
          RUSTFLAGS: ${{ matrix.flags }}
        run: |
          cargo build --release --locked --target "$TARGET" --target-dir target/binary
          binary="target/binary/$TARGET/release/grundy"
          "$binary" judge samples/squares/problem.py samples/squares/tests/1.in
          mkdir -p dist "grundy-$TARGET"
          [[ $RUNNER_OS == Windows ]] && binary+=.exe format=zip || format=gztar
          cp "$binary" README.md LICENSE-APACHE LICENSE-MIT "grundy-$TARGET"
          python -c 'import shutil, sys; shutil.make_archive("dist/" + sys.argv[1], sys.argv[2], ".", sys.argv[1])' \
            "grundy-$TARGET" "$format"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl numpy pytest
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: scripts/site grundy-site && zip -r grundy-site.zip grundy-site
      - name: Check that it is at most 3 MB compressed
        run: test "$(wc -c < grundy-site.zip)" -le 3000000
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: grundy-site.zip

  draft:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
