"""The printing back end. It imports nothing here, so that `checks` stays quick to load."""
