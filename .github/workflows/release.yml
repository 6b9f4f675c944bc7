# Publishes the archives when a tag such as v1.2.3 is pushed. They are the very files that CI has tried.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: ci
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      # The files are named for the version in Cargo.toml, so a tag that differs finds none.
      - run: |
          name=maszyna-track-${GITHUB_REF_NAME#v}-x86_64
          archives=("$name-linux.tar.gz" "$name-windows.zip")
          sha256sum "${archives[@]}" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "${archives[@]}" SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
