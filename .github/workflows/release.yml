# Tests and builds a wheel and an archive for each system. A tag such as v0.2.0 attaches them to a draft
# release, which a maintainer then publishes. Nothing is uploaded to PyPI or crates.io.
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
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: octoviz-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked

      # On Linux this builds in a manylinux container, so that the binary runs with an old glibc.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --out wheels
          manylinux: auto

      - name: Install the wheel, and render with it
        run: |
          python -m pip install --no-index wheels/*.whl
          octoviz animate --generations 600 out.gif
          octoviz tree tree.png

      - name: Archive the wheel's binary
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir "$NAME" dist
          cp unpacked/*.data/scripts/octoviz* README.md NOTICES.txt LICENSE-* src/text/fonts/LICENSE-* "$NAME"
          chmod +x "$NAME"/octoviz*
          cp wheels/*.whl dist
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
