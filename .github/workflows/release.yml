name: Release

# A tag such as v0.1.0 drafts a release. A run started by hand only tests and builds the archives.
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
          # The oldest runner, since a program built there also runs on newer systems.
          - { system: linux-x86_64, runner: ubuntu-22.04, program: muster }
          - { system: windows-x86_64, runner: windows-latest, program: muster.exe }
          - { system: macos-arm64, runner: macos-latest, program: muster }
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: target/release/${{ matrix.program }}
      NAME: muster-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal
      - name: Test
        run: cargo +1.95 test --locked
      - name: Build
        run: cargo +1.95 build --release --locked
      - name: Take the signature of the benchmark's battles
        run: |
          mkdir signature
          "$PROGRAM" bench --json | jq --exit-status --raw-output .signature | tr -d '\r' > "signature/$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: signature-${{ matrix.system }}
          path: signature/*
      - name: Play a year away from the checkout
        run: |
          cd "$RUNNER_TEMP"
          "$GITHUB_WORKSPACE/$PROGRAM" new trial.ron --seed 1
          "$GITHUB_WORKSPACE/$PROGRAM" play trial.ron --months 12
          "$GITHUB_WORKSPACE/$PROGRAM" status trial.ron
      - name: Pack
        run: |
          mkdir "$NAME" archive
          cp -r "$PROGRAM" README.md CHANGELOG.md LICENSE NOTICE docs packaging "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archive/$NAME.zip" "$NAME"
          else
            tar -czf "archive/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: archive/*

  # A seed must give the same battles on every system, in the very programs that are released.
  signature:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: signature-*
          path: signatures
          merge-multiple: true
      - name: Compare the systems' signatures
        run: |
          grep --with-filename . signatures/*
          if [ "$(sort --unique signatures/* | wc -l)" -ne 1 ]; then
            echo "::error::The systems do not fight the same battles."
            exit 1
          fi

  release:
    if: github.ref_type == 'tag'
    needs: [build, signature]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: muster-*
          path: archives
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" archives/* --draft --generate-notes
