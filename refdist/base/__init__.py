"""What every layer needs: errors, the clock, and the registry of all that is kept."""
