"""Our own quick games, one to a module. They register through the entry point, as anyone's do."""
