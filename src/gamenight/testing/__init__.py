"""The fake chat and the conformance suite."""
