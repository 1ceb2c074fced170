site_name: refdist
site_description: Published figures about coding-agent traffic, each with its population and citation.
site_url: !ENV [REFDIST_SITE_URL, null]
repo_url: !ENV [REFDIST_REPO_URL, null]
edit_uri: ""

hooks:
  - refdist/hook/events.py

extra:
  refdist:
    applicability_months: 12
    sets: []

theme:
  name: material
  custom_dir: templates/theme
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  # navigation.instant is left off: it does not rerun page scripts, and it breaks the security policy.
  features:
    - content.code.copy
    - navigation.prune
    - navigation.tabs
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark scheme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light scheme }

plugins:
  - search:
      # Punctuation ends a word, but for the point in an arXiv id or a version.
      separator: '[\s\-,:;()\[\]"/]+|\.(?!\d)'
      # Tags are a metric's other names. By default they would outweigh any title.
      fields:
        tags: { boost: 600.0 }

markdown_extensions:
  - attr_list
  - md_in_html
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  anchors: warn
  omitted_files: warn

not_in_nav: |
  /metrics/*/
  /publications/*/
  /architecture.md
  /performance.md

nav:
  - Home: index.md
  - Compare: compare/index.md
  - Metrics:
      - metrics/index.md
  - Sources:
      - publications/index.md
      - references/index.md
      - sets/index.md
      - left-out.md
      - open-data.md
  - Manual:
      - first-run.md
      - reading-a-comparison.md
      - get-your-figures.md
      - measuring-logs.md
      - cost.md
      - limits.md
      - privacy/index.md
  - Run a copy:
      - adding-a-reference.md
      - format.md
      - command-line.md
      - python-api.md
      - hosting.md
      - team.md
