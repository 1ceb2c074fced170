"""What every layer needs: errors, the clock, signals, and the registry of all that is kept."""
