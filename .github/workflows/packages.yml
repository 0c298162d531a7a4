name: Packages

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs its builder's glibc or a newer one, so the builder is pinned, not the latest.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq xvfb xdotool
      - run: python -m pip install -r requirements-package.txt
      - run: python tools/package.py
      - if: runner.os != 'macOS'
        run: python tools/package.py --one-file
      - name: Try each archive
        run: |
          shopt -s nullglob
          for archive in dist/*.zip dist/*.tar.gz; do python tools/check_package.py "$archive"; done
      - uses: actions/upload-artifact@v4
        with:
          name: lifeglow-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
