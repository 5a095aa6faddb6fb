"""Reads the files that designers keep into records that know their place."""
