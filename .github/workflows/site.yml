# Publishes the course's site on GitHub Pages, once Pages is turned on. See docs/hub.md.
name: Site

on:
  push:
    branches: ["**"]
  workflow_dispatch:

permissions: {}

concurrency:
  group: site-${{ github.ref }}

jobs:
  wanted:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      publish: ${{ steps.pages.outputs.publish }}
    steps:
      - id: pages
        name: Is Pages turned on?
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ "$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type)" = workflow ]; then
            echo publish=true >> "$GITHUB_OUTPUT"
          else
            echo "Nothing was published. For a site, choose Settings > Pages > Source > GitHub Actions." >> "$GITHUB_STEP_SUMMARY"
          fi

  # This job runs the lessons and their libraries, so it gets no right to publish.
  build:
    needs: wanted
    if: needs.wanted.outputs.publish == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the site
        env:
          LESSONS: ${{ vars.LESSONS || 'notebooks' }}
        run: python course.py site --lessons "$LESSONS" --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
