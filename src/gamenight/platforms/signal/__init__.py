"""Signal, through the JSON-RPC interface of a signal-cli daemon."""
