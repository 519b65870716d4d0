appId: dev.actionline.editor
copyright: Copyright © the Actionline authors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: assets/installer
# Every library and sample is bundled into these.
files:
  - dist/electron/**
  - dist/renderer/**
  - LICENSE
  - "!node_modules"
# The About box of Linux reads it without Electron.
asarUnpack: dist/renderer/icon.png
extraMetadata:
  desktopName: actionline.desktop
  # A deb must name a home page and a maintainer. The workflow passes the repository's address.
  homepage: https://actionline.invalid/
npmRebuild: false
publish: null

fileAssociations:
  - ext: actionline
    name: Actionline project
    description: Actionline project
    mimeType: application/x-actionline
    role: Editor
    rank: Owner

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Setting fuses breaks the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

win:
  target: nsis
  icon: icon.ico
nsis:
  oneClick: false
  # electron-builder registers file associations only for the whole machine.
  perMachine: true
  allowToChangeInstallationDirectory: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  icon: icon.icns
  category: public.app-category.graphics-design
  minimumSystemVersion: "13.0"

linux:
  target: [AppImage, deb]
  icon: icons
  category: Graphics
  # `actionline` is the runtime's command line.
  executableName: actionline-editor
  syncDesktopName: true
  maintainer: Actionline <maintainers@actionline.invalid>
appImage:
  # The default is --no-sandbox.
  executableArgs: []
deb:
  # Chromium links against these, and electron-builder's own list leaves them out.
  fpm: [--depends, libgbm1, --depends, libasound2t64 | libasound2]
