name: Run the newest agents

on:
  schedule:
    - cron: "29 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  agents:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      REFDIST_AGENTS: /tmp/agents
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
      # Ubuntu otherwise lets only root make the namespaces that keep the agents off the network.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo apt-get update && sudo apt-get install -y tmux
      - run: make test-agents ARGS=--update
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: ledgers
          path: |
            ${{ env.REFDIST_AGENTS }}/runs/*/ledger.json
            ${{ env.REFDIST_AGENTS }}/runs/*/output.txt
          retention-days: 14
