name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      # The test of the real app fails, instead of skipping itself, if Electron is missing.
      ACTIONLINE_NEEDS_ELECTRON: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Install LuaJIT and RapidJSON
        run: |
          case "$RUNNER_OS" in
            Linux) sudo apt-get update && sudo apt-get install --yes luajit rapidjson-dev ;;
            macOS) brew install luajit rapidjson ;;
            Windows)
              C:/msys64/usr/bin/bash.exe -lc "pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-luajit mingw-w64-ucrt-x86_64-rapidjson"
              mkdir "$RUNNER_TEMP/include" && cp -r C:/msys64/ucrt64/include/rapidjson "$RUNNER_TEMP/include"
              echo "ACTIONLINE_RAPIDJSON=$RUNNER_TEMP/include" >> "$GITHUB_ENV"
              echo "ACTIONLINE_LUAJIT=C:/msys64/ucrt64/bin/luajit.exe" >> "$GITHUB_ENV" ;;
          esac
      - name: Let Electron start its sandbox under AppArmor
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" ' || '' }}npm test
      - name: Make the installers
        if: ${{ !cancelled() }}
        run: npm run dist -- "--config.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
