name: Verify the figures

on:
  schedule:
    - cron: "43 5 2 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -c .config/constraints.txt .
      # Naming the shell turns on pipefail, so that tee does not hide a mismatch.
      - run: refdist verify | tee -a "$GITHUB_STEP_SUMMARY"
        shell: bash
