"""Seeded random scripts that use the whole language."""
