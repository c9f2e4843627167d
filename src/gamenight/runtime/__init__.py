"""The loop: group commit, timers and delivery."""
