"""JSON and JSON Lines. All but the converted strings stays exactly as it was."""
