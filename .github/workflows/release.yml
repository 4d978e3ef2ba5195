# Builds the programs for each system. A tag such as v0.2.0 also drafts a release with them.
name: release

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
          # An old runner, so that the programs ask for an old C library.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      BUILT: target/${{ matrix.target }}/release
      # A Gomocup judge need not have the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --release --locked --target "$TARGET"

      - name: Play a match over both protocols
        run: |
          exe=$([[ $RUNNER_OS != Windows ]] || echo .exe)
          "$BUILT/plyline-referee" match --game renju --swap2 --rounds 2 --out smoke.jsonl \
            --engine name=ugi "cmd=$BUILT/plyline$exe" \
            --engine name=brain "cmd=$BUILT/pbrain-plyline$exe" proto=pbrain \
            --each nodes=5000
          [[ $(grep -c '"termination":"normal"' smoke.jsonl) == 4 ]]

      - name: Pack
        run: |
          name=plyline-${GITHUB_REF_NAME//\//-}-$TARGET
          mkdir dist "$name"
          cp -R README.md protocol.md docs LICENSE-* "$name"
          for program in plyline pbrain-plyline plyline-referee plyline-board; do
            [[ $RUNNER_OS != Windows ]] || program+=.exe
            cp "$BUILT/$program" "$name"
          done
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/$name.zip" "$name"
            python scripts/gomocup_entry.py "$BUILT/pbrain-plyline.exe" --out dist/plyline-gomocup.zip
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- plyline-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
